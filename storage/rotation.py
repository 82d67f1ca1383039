"""Moving every encrypted value to the first key, beside a running tutor. The values record the progress."""

import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models import Model

from storage.cipher import DIGEST_LENGTH, LONGEST_KEY_ID, CannotDecrypt, key_ring
from storage.fields import Encrypted

BATCH_ROWS = 500
CHECKPOINT_SECONDS = 30


def encrypted_columns() -> dict[type[Model], list[Any]]:
    found = {
        model: [field for field in model._meta.local_fields if isinstance(field, Encrypted)]
        for model in apps.get_models()
    }
    return {model: fields for model, fields in found.items() if fields}


def values_by_key() -> Counter[str]:
    return Counter(
        key_id
        for model, fields in encrypted_columns().items()
        for _, key_ids in _key_ids_by_row(model, fields)
        for key_id in key_ids.values()
    )


def re_encrypt(model: type[Model], fields: list[Any]) -> Iterator[tuple[Any, bool]]:
    """Yields the primary key of each row that was under an older key, and whether it could be read."""
    current = key_ring(settings.ENCRYPTION_KEYS).key_ids[0]
    for pk, key_ids in _key_ids_by_row(model, fields):
        if stale := [field for field, key_id in key_ids.items() if key_id != current]:
            try:
                while not _replace(model, pk, stale):
                    pass
            except (CannotDecrypt, ValueError):
                yield pk, False
            else:
                yield pk, True


def drop_replaced_copies() -> bool:
    """SQLite keeps replaced values in free pages and in its log. False if a long read still holds on to them."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        deadline = time.monotonic() + CHECKPOINT_SECONDS
        while time.monotonic() < deadline:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not cursor.fetchone()[0]:
                return True
            time.sleep(0.1)  # SQLite does not wait for a checkpoint that the tutor has begun
    return False


def _key_ids_by_row(model: type[Model], fields: list[Any]) -> Iterator[tuple[Any, dict[Any, str]]]:
    """Reads only the start of each value, since one may be a whole file."""
    table, pk, columns = _names(model, fields)
    starts = ", ".join(f"SUBSTR({column}, 1, {DIGEST_LENGTH + LONGEST_KEY_ID + 1})" for column in columns)
    after: list[Any] = []
    while True:
        with connection.cursor() as cursor:
            where = f"WHERE {pk} > %s" if after else ""
            cursor.execute(f"SELECT {pk}, {starts} FROM {table} {where} ORDER BY {pk} LIMIT {BATCH_ROWS}", after)
            rows = cursor.fetchall()
        if not rows:
            return
        for key, *values in rows:
            yield key, {field: field.key_id_of(value) for field, value in zip(fields, values, strict=True) if value}
        after = [rows[-1][0]]


def _replace(model: type[Model], key: Any, fields: list[Any]) -> bool:
    """False if the tutor wrote to the row in between. One row is locked at a time, so nothing can deadlock."""
    table, pk, columns = _names(model, fields)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(columns)} FROM {table} WHERE {pk} = %s", [key])
        row = cursor.fetchone() or [None] * len(fields)
        held = [(field, column, value) for field, column, value in zip(fields, columns, row, strict=True) if value]
        if not held:
            return True
        new = [field.get_db_prep_save(field.from_db_value(value), connection) for field, _, value in held]
        terms = [f"{column} = %s" for _, column, _ in held]
        cursor.execute(
            f"UPDATE {table} SET {', '.join(terms)} WHERE {pk} = %s AND {' AND '.join(terms)}",
            [*new, key, *(value for *_, value in held)],
        )
        return bool(cursor.rowcount)


def _names(model: Any, fields: list[Any]) -> tuple[str, str, list[str]]:
    quote = connection.ops.quote_name
    return quote(model._meta.db_table), quote(model._meta.pk.column), [quote(field.column) for field in fields]
