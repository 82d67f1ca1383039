from typing import Any

from django.conf import settings
from django.core.management import CommandError

from ela.management.base import ElaCommand
from ela.worker import run_worker


class Command(ElaCommand):
    help = "Run a Celery worker that answers turns."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL. Without it, `ela serve` answers turns itself.")
        self.progress(f"Answering turns on {settings.WORKER_THREADS} threads.")
        run_worker()
