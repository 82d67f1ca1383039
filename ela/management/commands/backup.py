from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand
from storage.backup.archive import BackupError
from storage.backup.saving import save


class Command(ElaCommand):
    help = "Write the whole database to a new file, without the encryption keys. The tutor can keep running."
    needs_database = False  # the backup that comes before an upgrade must not migrate

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = save(file)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {manifest.rows} rows to {file}.")
        if manifest.keys:
            self.stdout.write(f"It needs these encryption keys, which are not in it: {', '.join(manifest.keys)}.")
