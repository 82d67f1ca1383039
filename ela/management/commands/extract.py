from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand
from knowledge.readers import read_file
from knowledge.readers.source import Notes
from knowledge.sections import Refused, full_text


class Command(ElaCommand):
    help = "Print a file's text, as `ela ingest` reads it."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--password", help="of a locked PDF or Office file")

    def handle(self, *, file: Path, password: str | None, **options: Any) -> None:
        notes = Notes(self.progress)
        try:
            self.stdout.write(full_text(read_file(file, password, notes=notes)))
        except Refused as cause:
            raise CommandError(f"{file} {cause}.") from cause
        for omission in notes.omissions:
            self.stderr.write(f"Left out of {file.name}: {omission}")
