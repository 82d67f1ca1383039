"""What the `ela` commands share."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from courses.models import Course, Site


class ElaCommand(BaseCommand):
    """Prepares the database, and reports a failure in one line."""

    requires_system_checks: list[str] = []
    needs_database = True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.print_usage = lambda file=None: None  # type: ignore[method-assign]  # --help still shows it
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                prepare_database()
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(
                " ".join(f"{field}: {causes[0]}" for field, causes in error.message_dict.items())
            ) from error
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from error

    def progress(self, line: str) -> None:
        self.stderr.write(line, style_func=str)  # Django would colour it as an error


def prepare_database() -> None:
    """Migrate SQLite. A shared database is the operator's to migrate, at a time of their choosing."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor != "sqlite":
            raise CommandError("The database is not up to date. Run `ela migrate`.")
        call_command("migrate", verbosity=0)


def add_site_option(parser: ArgumentParser) -> None:
    parser.add_argument("--site", default=Site.DEFAULT_SLUG, help="the site's slug, where there are several")


def find_site(slug: str) -> Site:
    site = Site.default() if slug == Site.DEFAULT_SLUG else Site.objects.filter(slug=slug).first()
    if site is None:
        raise CommandError(f"There is no site {slug!r}.")
    return site


def find_course(code: str, site_slug: str) -> Course:
    course = find_site(site_slug).courses.filter(code__iexact=code).first()
    if course is None:
        raise CommandError(f"There is no course {code!r}. Add it with `ela course add`.")
    return course
