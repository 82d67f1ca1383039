"""Plain inserts and updates for what every turn writes, at a fraction of the time that Django takes to build them.

They take values and no expressions, and send no signals.
"""

from collections.abc import Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def update(model: type[Model], where: Mapping[str, Any], /, **changes: Any) -> int:
    """The number of rows whose fields equalled `where`."""
    connection = connections[DEFAULT_DB_ALIAS]
    quote, terms, values = connection.ops.quote_name, [], []
    for name, value in [*changes.items(), *where.items()]:
        field: Any = model._meta.get_field(name)
        terms.append(f"{quote(field.column)} = %s")
        values.append(field.get_db_prep_save(value.pk if isinstance(value, Model) else value, connection))
    setting, matching = ", ".join(terms[: len(changes)]), " AND ".join(terms[len(changes) :])
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {quote(model._meta.db_table)} SET {setting} WHERE {matching}", values)
        return int(cursor.rowcount)


def insert(*rows: Model) -> None:
    """Each row gets its id."""
    connection = connections[DEFAULT_DB_ALIAS]
    for row in rows:
        meta: Any = row._meta
        quote, fields = (
            connection.ops.quote_name,
            [field for field in meta.concrete_fields if field is not meta.auto_field],
        )
        columns, slots = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
        values = [field.get_db_prep_save(field.pre_save(row, add=True), connection) for field in fields]
        with connection.cursor() as cursor:
            returning = f" RETURNING {quote(meta.pk.column)}" if meta.auto_field else ""
            cursor.execute(f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({slots}){returning}", values)
            if returning:
                [[row.pk]] = cursor.fetchall()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
