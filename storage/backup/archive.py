"""The file: a zip with a manifest and, for each table, one JSON array a row."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

FORMAT = 1  # raise it when the layout changes; a change of the tables needs only its migration
MANIFEST = "ela-backup.json"


class BackupError(Exception):
    """Its message is one line for an operator."""


class Table(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None  # deleted rows' ids are never given out again, since the audit log still names them


class KeySample(BaseModel):
    """A stored value, on which a restore tries its key."""

    table: str
    column: str
    value: str


class _Versioned(BaseModel):
    format: int


class Manifest(_Versioned):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    keys: dict[str, KeySample]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def verified(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Reads the whole file against its checksums first."""
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            text = archive.read(MANIFEST)
            if _Versioned.model_validate_json(text).format > FORMAT:
                raise BackupError(f"A later release made {path}. Upgrade the tutor first.")
            manifest = Manifest.model_validate_json(text)
            for name, table in manifest.tables.items():
                with archive.open(member_for(name)) as lines:
                    if sum(1 for _ in lines) != table.rows:
                        raise zipfile.BadZipFile
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
            raise BackupError(f"{path} is damaged, cut off or not a backup of the tutor.") from error
        yield archive, manifest
