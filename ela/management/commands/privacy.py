import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from courses.models import Enrolment, Person
from ela.management.base import ElaCommand, add_site_option, find_course, find_site
from orchestrator.privacy.exporting import enrolments_of, write_export
from orchestrator.privacy.requests import erase_on_request
from orchestrator.privacy.retention import expire


class Command(ElaCommand):
    help = "Export or erase one person's data, or delete now what has expired."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        export = actions.add_parser("export", help="write a person's data to a ZIP file")
        erase = actions.add_parser("erase", help="erase a person's data and account")
        for action in (export, erase):
            action.add_argument("username", type=str.strip)
            action.add_argument("--course", help="only in the course with this code")
        export.add_argument("file", type=Path)
        export.add_argument("--whole", action="store_true", help="with answer keys, withheld drafts and staff's names")
        erase.add_argument("--yes", action="store_true", help="confirm it")
        for action in (export, erase, actions.add_parser("expire", help="do what the daily job does")):
            add_site_option(action)

    def handle(self, *, action: str, site: str, **options: Any) -> None:
        if action == "expire":
            self.stdout.write(f"Expired data was deleted. Enrolments erased: {expire(find_site(site)):,}.")
            return
        person, enrolments = _find(options["username"], options["course"], site)
        courses = ", ".join(each.course.code for each in enrolments) or "no course"
        if action == "export":
            _export(options["file"], person, enrolments, whole=options["whole"])
            self.stdout.write(f"{options['file']} holds the data of {person} in {courses}. It is not encrypted.")
        elif options["yes"]:
            erase_on_request(person, enrolments)
            self.stdout.write(f"The data of {person} in {courses} was erased.")
        else:
            raise CommandError(f"This erases the data of {person} in {courses} for good. Add --yes to do it.")


def _find(username: str, code: str | None, site: str) -> tuple[Person, list[Enrolment]]:
    person = find_site(site).people.filter(username__iexact=username).first()
    if person is None:
        raise CommandError(f"The tutor holds nothing under the username {username!r}.")
    if code is None:
        return person, enrolments_of(person)
    course = find_course(code, site)
    if not (there := [each for each in enrolments_of(person) if each.course == course]):
        raise CommandError(f"The tutor holds nothing about {person} in {course.code}.")
    return person, there


def _export(path: Path, person: Person, enrolments: list[Enrolment], *, whole: bool) -> None:
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            write_export(file, person, enrolments, whole=whole)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
