import sqlite3
from contextlib import closing

from django.db import connection

from bench.deployment import Deployment

MIGRATE_STEP_BY_STEP = """
from django.core.management import call_command
from django.core.management.commands import migrate
call_command(migrate.Command(), verbosity=0)
"""
PARTS = [
    "SELECT m.name, p.name, p.type, p.[notnull], p.pk FROM sqlite_master m, pragma_table_info(m.name) p",
    "SELECT m.name, p.[from], p.[table], p.[to] FROM sqlite_master m, pragma_foreign_key_list(m.name) p",
    """SELECT m.name, p.[unique], p.partial, (SELECT group_concat(name) FROM pragma_index_info(p.name))
       FROM sqlite_master m, pragma_index_list(m.name) p""",
    "SELECT app, name FROM django_migrations",
]


def schema_of(path):
    with closing(sqlite3.connect(path)) as database:
        return [set(database.execute(query)) for query in PARTS]


def test_tables_made_from_the_models_are_those_that_the_migrations_make(db, tmp_path):
    Deployment(tmp_path, {}).run("shell", "--no-imports", "-c", MIGRATE_STEP_BY_STEP)

    assert schema_of(connection.settings_dict["NAME"]) == schema_of(tmp_path / "ela.sqlite3")
