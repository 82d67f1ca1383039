from argparse import ArgumentParser
from typing import Any

from courses.models.site import new_webhook_secret
from ela.management.base import ElaCommand, add_site_option, find_site


class Command(ElaCommand):
    help = "Print the secret with which other systems sign calls to /webhooks/chat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["secret"])
        parser.add_argument("--rotate", action="store_true", help="replace the secret first")
        add_site_option(parser)

    def handle(self, *, rotate: bool, **options: Any) -> None:
        site = find_site(options["site"])
        if rotate:
            site.webhook_secret = new_webhook_secret()
            site.save(update_fields=["webhook_secret"])
        self.stdout.write(site.webhook_secret)
