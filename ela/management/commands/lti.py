from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from chat.lti.invitations import checked_addresses, issue_link
from chat.models import LtiInvitation
from ela.management.base import ElaCommand, add_site_option, find_site

OPTIONS = {"tutor_url": "--tutor-url", "platform_url": "--platform"}


class Command(ElaCommand):
    help = "Print a link with which one Moodle can register the tutor as an LTI 1.3 tool, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["link"])
        parser.add_argument(
            "--tutor-url", default="", metavar="URL", help="the tutor's public address (default: as in the last link)"
        )
        parser.add_argument("--platform", default="", metavar="URL", help="Moodle's address, if the site has none")
        add_site_option(parser)

    def handle(self, *, tutor_url: str, platform: str, **options: Any) -> None:
        site = find_site(options["site"])
        try:
            invitation = LtiInvitation(site=site, **checked_addresses(site, tutor_url, platform))
        except ValidationError as error:
            [(field, [cause])] = error.message_dict.items()
            raise CommandError(f"{OPTIONS[field]}: {cause}") from error
        self.stdout.write(issue_link(invitation))
        self.progress(
            f"Paste it into Manage tools on {invitation.platform_url}. "
            f"It works once, until {invitation.expires_at:%Y-%m-%d %H:%M} UTC."
        )
