from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError

from courses.models import Enrolment
from courses.roster import enrol
from courses.tokens import DEFAULT_LIFETIME, issue_token, revoke_tokens
from ela.management.base import ElaCommand, add_site_option, find_course

MAX_DAYS = 3650
ROLES = [role for role in Enrolment.Role.values if role != Enrolment.Role.PREVIEW]  # only the console makes those


class Command(ElaCommand):
    help = "Print a bearer token for one person in one course. A new person is created and enrolled."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", type=str.strip)
        parser.add_argument("course")
        parser.add_argument("--role", type=str.lower, choices=ROLES)
        parser.add_argument("--days", type=int, default=DEFAULT_LIFETIME.days, help="until it expires")
        parser.add_argument("--revoke", action="store_true", help="revoke the person's tokens for the course instead")
        add_site_option(parser)

    def handle(self, *, username: str, role: str | None, days: int, revoke: bool, **options: Any) -> None:
        course = find_course(options["course"], options["site"])
        if revoke:
            enrolment = course.enrolments.filter(person__username__iexact=username).first()
            if enrolment is None:
                raise CommandError(f"{username!r} is not enrolled in {course}.")
            self.stdout.write(f"Tokens revoked: {revoke_tokens(enrolment)}")
            return
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}.")
        enrolment = enrol(username, course, Enrolment.Role(role) if role else None)
        self.stdout.write(issue_token(enrolment, timedelta(days=days)))
