from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand, add_site_option, find_course
from learners.models import XapiCredential
from learners.xapi.credentials import issue


class Command(ElaCommand):
    help = "Add, list or revoke the credentials with which outside activities send xAPI statements to a course."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["add", "list", "revoke"], help="add prints KEY:SECRET")
        parser.add_argument("course")
        parser.add_argument("key", nargs="?", help="the one to revoke")
        parser.add_argument("--name", default="Outside activity", help="who will send with it")
        parser.add_argument("--mail-domain", default="", metavar="DOMAIN", help="ana@DOMAIN is then the user ana")
        add_site_option(parser)

    def handle(self, *, action: str, key: str | None, name: str, mail_domain: str, **options: Any) -> None:
        course = find_course(options["course"], options["site"])
        if (action == "revoke") != bool(key):
            raise CommandError("Only `revoke` takes a key, and it needs one. `ela xapi list COURSE` shows them.")
        if action == "add":
            credential = XapiCredential(course=course, name=name, mail_domain=mail_domain.strip().removeprefix("@"))
            secret = issue(credential)
            self.stdout.write(f"{credential.key}:{secret}")
            self.progress("Send statements to /xapi/statements with this key and secret. It is not shown again.")
        elif key:
            if not course.xapi_credentials.filter(key=key.partition(":")[0]).update(revoked=True):
                raise CommandError(f"{course} has no credential with that key.")
            self.stdout.write("Revoked.")
        else:
            for credential in course.xapi_credentials.order_by("pk"):
                used = f"last used {credential.used_at:%Y-%m-%d}" if credential.used_at else "never used"
                self.stdout.write(f"{credential.key}\t{credential.name}\t{'revoked' if credential.revoked else used}")
