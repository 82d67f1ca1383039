from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock

from ela.management.base import ElaCommand
from storage.backup.archive import BackupError
from storage.backup.restoring import restore


class Command(ElaCommand):
    help = "Fill an empty SQLite or PostgreSQL database from a backup of either."
    needs_database = False  # the backup says which migrations come before its rows

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                manifest = restore(file)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {manifest.rows} rows, as they were at {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
