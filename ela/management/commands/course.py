from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from courses.models import Course
from courses.roster import add_course
from domain.vocabulary import Language
from ela.management.base import ElaCommand, add_site_option, find_course, find_site
from orchestrator.term.ending import erase_due, reset
from orchestrator.term.inheriting import inherit

_AUTHOR = "ela course copy"


class Command(ElaCommand):
    help = "Add a course that needs no Moodle, or copy or reset a course for a new term."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "action",
            choices=["add", "copy", "reset"],
            help="add it (or change its title or language), have NEW inherit from it, or erase its students",
        )
        parser.add_argument("code", type=str.strip)
        parser.add_argument("new", type=str.strip, nargs="?", metavar="NEW", help="the copy's code; added if unknown")
        parser.add_argument("--title")
        parser.add_argument("--language", type=Language.base_code, choices=[language.value for language in Language])
        parser.add_argument("--yes", action="store_true", help="confirm a reset")
        add_site_option(parser)

    def handle(self, *, action: str, code: str, new: str | None, site: str, **options: Any) -> None:
        if (action == "copy") != bool(new):
            raise CommandError("`copy` takes two course codes, and `add` and `reset` take one.")
        title, language = options["title"], Language(options["language"]) if options["language"] else None
        if action == "add":
            course = add_course(find_site(site), code, title, language)
            self.stdout.write(f"{course.code}: {course.title} ({course.language})")
        elif new:
            self._copy(find_course(code, site), new, title, language)
        else:
            self._reset(find_course(code, site), confirmed=options["yes"])

    @transaction.atomic
    def _copy(self, source: Course, code: str, title: str | None, language: Language | None) -> None:
        known = source.site.courses.filter(code__iexact=code).first()
        inherit(source, known or add_course(source.site, code, source.title), _AUTHOR)
        heir = add_course(source.site, code, title, language)
        self.stdout.write(f"{heir.code} has inherited from {source.code}.")

    def _reset(self, course: Course, *, confirmed: bool) -> None:
        if not confirmed:
            raise CommandError(f"A reset erases every student's data in {course.code} for good. Add --yes to do it.")
        reset(course)
        self.stdout.write(f"{course.code} was reset. Enrolments erased: {erase_due(course):,}.")
