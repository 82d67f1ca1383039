import json
import sqlite3
from contextlib import closing
from io import StringIO

from django.core.management import call_command
from django.db import connection

NOT_COPIED = {"django_migrations", "django_session"}


def ela(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue()


def empty_the_database():
    call_command("flush", interactive=False)


def contents(path=None):
    """Every table of a SQLite file, read without the code under test."""
    with closing(sqlite3.connect(path or connection.settings_dict["NAME"])) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        database.row_factory = lambda cursor, row: {
            column: _parsed(value) for (column, *_), value in zip(cursor.description, row, strict=True)
        }
        tables = {name: database.execute(f'SELECT * FROM "{name}"').fetchall() for name in names - NOT_COPIED}
    last_ids = {row["name"]: row["seq"] for row in tables.pop("sqlite_sequence")}
    tables["last ids"] = [{name: last for name, last in last_ids.items() if last and name not in NOT_COPIED}]
    return {name: sorted(rows, key=_order) for name, rows in tables.items()}


def _order(row):
    return json.dumps(row, sort_keys=True, default=str)


def _parsed(value):
    """PostgreSQL keeps what JSON means, not how it was written."""
    try:
        return json.loads(value) if isinstance(value, str) and value[:1] in "[{" else value
    except ValueError:
        return value
