"""Filling an empty database from a backup: its own tables first, then its rows, then the migrations made since."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from storage.backup import tables
from storage.backup.archive import BackupError, Manifest, member_for, verified
from storage.cipher import CannotDecrypt
from storage.schema import create_if_empty

MADE_BY_MIGRATING = ["auth_permission", "django_content_type"]


def restore(path: Path) -> Manifest:
    with verified(path) as (archive, manifest):
        models = _models_for(manifest)
        _try_keys(manifest, models)
        _refuse_unless_empty()
        _migrate_to(manifest.migrations)
        with transaction.atomic():
            _refuse_unless_empty()  # a tutor may have started meanwhile
            _load(archive, manifest, models)
    call_command("migrate", verbosity=0, skip_checks=True)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # or it plans the first queries as if the tables were empty
    return manifest


def _models_for(manifest: Manifest) -> dict[str, Any]:
    loader = MigrationLoader(None)
    if set(manifest.migrations) - set(loader.graph.nodes):
        raise BackupError("A later release made this backup. Upgrade the tutor first.")
    models = tables.models_after(manifest.migrations, loader)
    for name, table in manifest.tables.items():
        if name not in models or set(table.columns) != set(tables.fields_of(models[name])):
            raise BackupError(f"This release cannot read the backup's table {name}. Use the release that made it.")
    return models


def _try_keys(manifest: Manifest, models: dict[str, Any]) -> None:
    lacking = []
    for key_id, sample in sorted(manifest.keys.items()):
        field = tables.fields_of(models[sample.table])[sample.column]
        try:
            field.from_db_value(tables.to_stored(field, sample.value))
        except CannotDecrypt:
            lacking.append(key_id)
    if lacking:
        raise BackupError(
            f"The backup needs encryption keys that are missing or different here: {', '.join(lacking)}. "
            "Put them in ELA_ENCRYPTION_KEYS, or in secrets/encryption_keys in the data folder."
        )


def _refuse_unless_empty() -> None:
    with connection.cursor() as cursor:
        for name in sorted({*connection.introspection.table_names(cursor)} - {*MADE_BY_MIGRATING, "django_migrations"}):
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1")
            if cursor.fetchone():
                raise BackupError(
                    f"The database is not empty: {name} has rows. Set ELA_DATA_DIR or DATABASE_URL to a new one."
                )


def _migrate_to(migrations: list[tuple[str, str]]) -> None:
    """Backwards too, if a later release has already prepared the empty database."""
    if set(migrations) == set(MigrationLoader(None).graph.nodes):
        create_if_empty()
    executor = MigrationExecutor(connection)
    graph, applied = executor.loader.graph, set(executor.loader.applied_migrations)
    in_order = dict.fromkeys(node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf))
    extra = [(graph.nodes[node], True) for node in reversed(in_order) if node in applied and node not in migrations]
    missing = [(graph.nodes[node], False) for node in in_order if node in migrations and node not in applied]
    for plan in filter(None, [extra, missing]):
        MigrationExecutor(connection).migrate(None, plan=plan)


def _load(archive: ZipFile, manifest: Manifest, models: dict[str, Any]) -> None:
    with connection.cursor() as cursor:
        for name in MADE_BY_MIGRATING:  # other rows point to these by the backup's ids
            cursor.execute(f"DELETE FROM {name}")
    for name, table in manifest.tables.items():
        try:
            with archive.open(member_for(name)) as lines:
                tables.write(models[name], table.columns, map(json.loads, lines))
        except (DataError, IntegrityError) as error:
            cause = str(error).splitlines()[0]
            raise BackupError(f"The database refused a row of {name}, so nothing was restored: {cause}") from error
        if table.last_id:
            tables.continue_ids_after(models[name], table.last_id)
