from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from ela.management.base import ElaCommand
from ela.worker import QUEUES, run_worker


class Command(ElaCommand):
    help = "Run a Celery worker that answers turns and syncs courses."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue",
            type=str.lower,
            choices=QUEUES,
            help="serve only this one (default: both); `sync` alone runs at low priority",
        )

    def handle(self, *, queue: str | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL. Without it, `ela serve` answers turns itself.")
        queues = [queue] if queue else QUEUES
        self.stdout.write(f"Working on: {', '.join(queues)}.")  # standard error is for the log alone
        self.stdout.flush()
        run_worker(queues)
