"""A table's rows as JSON values that mean the same in either database."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast, Length

from storage.fields import Encrypted

BATCH_ROWS, BATCH_BYTES = 200, 8_000_000


def models_after(migrations: list[tuple[str, str]], loader: MigrationLoader) -> dict[str, Any]:
    """By table, as these migrations left them, whatever the models have become since."""
    found = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def fields_of(model: Any) -> dict[str, Any]:
    return {field.column: field for field in model._meta.local_concrete_fields}


def read(model: Any) -> Iterator[tuple[Any, ...]]:
    rows, fields = model._base_manager.order_by("pk"), fields_of(model).values()
    files = [models.Max(Length(field.name)) for field in fields if isinstance(field, models.BinaryField)]
    longest = sum(rows.aggregate(longest=each)["longest"] or 0 for each in files)
    at_once = max(1, min(BATCH_ROWS, BATCH_BYTES // (longest + 1)))
    yield from rows.values_list(*map(_as_stored, fields)).iterator(at_once)


def write(model: Any, columns: list[str], rows: Iterable[list[Any]]) -> None:
    quote, fields = connection.ops.quote_name, [fields_of(model)[column] for column in columns]
    names, slots = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"
    batch, size = [], 0
    with connection.cursor() as cursor:
        for row in rows:
            batch.append([to_stored(field, value) for field, value in zip(fields, row, strict=True)])
            size += sum(len(value) for value in row if isinstance(value, str))
            if len(batch) == BATCH_ROWS or size > BATCH_BYTES:
                cursor.executemany(statement, batch)
                batch, size = [], 0
        cursor.executemany(statement, batch)


def to_text(value: object) -> str:
    """For what JSON has no type of. Django's own encoder would drop the microseconds that the audit chain covers."""
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)


def to_stored(field: Any, value: Any) -> Any:
    if value is not None and isinstance(field, models.BinaryField):
        return b64decode(value)
    if value is None or isinstance(field, Encrypted | models.JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)


def last_id(model: Any) -> int | None:
    if (field := model._meta.auto_field) is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [model._meta.db_table, field.column])
        given: int | None = cursor.fetchone()[0]
    highest = model._base_manager.aggregate(highest=models.Max("pk"))["highest"]  # a row may bring its own id
    return max(given or 0, highest or 0) or None


def continue_ids_after(model: Any, last: int) -> None:
    table, column = model._meta.db_table, model._meta.auto_field.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last])


def _as_stored(field: Any) -> Any:
    """A cast keeps Django from decrypting a value, and from confusing JSON's null with SQL's."""
    name = field.attname
    if isinstance(field, models.BinaryField):
        return Cast(name, models.BinaryField())
    return Cast(name, models.TextField()) if isinstance(field, Encrypted | models.JSONField) else name
