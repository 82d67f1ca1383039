from argparse import ArgumentParser
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError
from django.utils import timezone

from courses.models import Course
from domain.scaffolding import HelpLevel
from ela.management.base import ElaCommand, add_site_option, find_course
from inference.errors import ModelError
from inference.models import embedder
from knowledge.readers import read_file
from knowledge.readers.source import one_line
from knowledge.sections import Refused, full_text
from learners.graded import declare_work, declared_as, study_work

_MOMENT = "2027-03-15 or '2027-03-15 18:00', in the site's time zone"


class Command(ElaCommand):
    help = "Declare graded work that is not in Moodle, so that its questions get limited help."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="declare an assignment; the same title replaces it")
        listing = actions.add_parser("list", help="print each work's title, source, help level and dates")
        remove = actions.add_parser("remove", help="forget a declared assignment")
        for action in (add, listing, remove):
            action.add_argument("course")
            add_site_option(action)
        add.add_argument("file", type=Path, help="its text, in any format that `ela ingest` reads")
        add.add_argument("--title", type=one_line, help="as students call it (default: its first heading)")
        add.add_argument("--opens", help=_MOMENT)
        add.add_argument("--closes", help=f"when late work is no longer taken: {_MOMENT}")
        add.add_argument("--help-level", type=str.lower, choices=[level.value for level in HelpLevel])
        remove.add_argument("title")

    def handle(self, *, action: str, site: str, **options: Any) -> None:
        course = find_course(options["course"], site)
        with timezone.override(ZoneInfo(course.site.time_zone)):
            if action == "add":
                self._add(course, options["file"], options)
            elif action == "remove":
                self._remove(course, options["title"])
            else:
                self._list(course)

    def _add(self, course: Course, file: Path, options: dict[str, Any]) -> None:
        details = {
            "opens_at": _moment(options["opens"], time.min),
            "closes_at": _moment(options["closes"], time(23, 59, 59)),
            "help_level": options["help_level"],
        }
        try:
            sections = read_file(file)
        except Refused as cause:
            raise CommandError(f"{file} {cause}.") from cause
        title = options["title"] or next(iter(sections[0].headings), file.stem)
        text = full_text(sections).removeprefix(f"{title}\n")
        work = declare_work(course, title, text, **{name: value for name, value in details.items() if value})
        try:
            study_work(course, embedder())
        except ModelError as error:
            study_work(course, None)
            self.progress(f"It is recognised by its words alone until it can be embedded: {error}")
        self.stdout.write(f"{work.title}: {work.state}, {work.help_level or course.graded_help}")

    def _remove(self, course: Course, title: str) -> None:
        if not (work := declared_as(course, title)):
            raise CommandError(f"{course} has no declared work {title!r}. Work from Moodle is removed there.")
        work.delete()
        self.stdout.write(f"{work.title}: removed")

    def _list(self, course: Course) -> None:
        for work in course.graded_work.defer("texts", "notes").order_by("pk"):
            source = f"Moodle {work.kind}" if work.module_id else "declared"
            closes = f"closes {timezone.localtime(work.closes_at):%Y-%m-%d %H:%M}" if work.closes_at else "never closes"
            self.stdout.write(
                "\t".join([work.title, source, work.help_level or course.graded_help, work.state, closes])
            )


def _moment(text: str | None, time_of_day: time) -> datetime | None:
    if text is None:
        return None
    try:
        is_day = len(text.strip()) <= len("2027-03-15")
        moment = (
            datetime.combine(date.fromisoformat(text.strip()), time_of_day)
            if is_day
            else datetime.fromisoformat(text.strip())
        )
    except ValueError:
        raise CommandError(f"{text!r} is not a date. Write {_MOMENT}.") from None
    return moment if moment.tzinfo else timezone.make_aware(moment)
