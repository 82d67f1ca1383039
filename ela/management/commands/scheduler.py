import signal
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from ela.logs import log_what_python_would_print
from ela.management.base import ElaCommand
from ela.monitoring import presence
from ela.rounds import scheduler_round, seconds_between_rounds


class Command(ElaCommand):
    help = "Start syncs, digests and other periodic work when due. While no scheduler runs, the workers do this."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A scheduler needs REDIS_URL. Without it, `ela serve` does the periodic work itself.")
        log_what_python_would_print()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # what a round leaves undone is still due
        with suppress(KeyboardInterrupt):
            self.stdout.write("Scheduling.")
            self.stdout.flush()
            while True:
                scheduler_round()
                time.sleep(seconds_between_rounds())
        presence.withdraw([presence.SCHEDULER])
