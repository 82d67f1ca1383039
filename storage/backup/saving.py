"""Writing a backup from one moment's view of the database, which holds up no writer."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from storage.backup import tables
from storage.backup.archive import FORMAT, MANIFEST, BackupError, KeySample, Manifest, Table, member_for
from storage.fields import Encrypted

SIGN_INS = "django_session"  # whoever read one of its rows could enter the console


def save(path: Path) -> Manifest:
    """The file appears only once it is whole and on disk."""
    if path.exists():
        raise BackupError(f"{path} exists already. Give a new name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".ela-backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
                manifest = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _write(archive: ZipFile) -> Manifest:
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise BackupError("The database holds nothing. Check ELA_DATA_DIR and DATABASE_URL.")
    if set(applied) - set(loader.graph.nodes):
        raise BackupError("A later release has migrated this database. Back it up with that release.")
    manifest = Manifest(format=FORMAT, made_at=timezone.now(), migrations=applied, tables={}, keys={})
    for name, model in tables.models_after(applied, loader).items():
        if name != SIGN_INS:
            manifest.tables[name] = _write_table(archive, model, manifest.keys)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _write_table(archive: ZipFile, model: Any, samples: dict[str, KeySample]) -> Table:
    name, fields, count = model._meta.db_table, tables.fields_of(model), 0
    encrypted = [(place, field) for place, field in enumerate(fields.values()) if isinstance(field, Encrypted)]
    with archive.open(member_for(name), "w", force_zip64=True) as lines:
        for row in tables.read(model):
            lines.write(json.dumps(row, default=tables.to_text, separators=(",", ":")).encode() + b"\n")
            count += 1
            for place, field in encrypted:
                if value := row[place]:
                    _keep_shortest(samples, field, value)
    return Table(columns=list(fields), rows=count, last_id=tables.last_id(model))


def _keep_shortest(samples: dict[str, KeySample], field: Any, value: str | bytes) -> None:
    key_id = field.key_id_of(value)
    if key_id not in samples or len(value) < len(samples[key_id].value):
        table = field.model._meta.db_table
        samples[key_id] = KeySample(table=table, column=field.column, value=tables.to_text(value))
