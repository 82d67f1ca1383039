"""Giving an empty database its tables straight from the models, several times as fast as the migrations would."""

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def create_if_empty() -> None:
    """All or nothing. No migration runs, so none may add rows that a new database needs."""
    if connection.introspection.table_names():
        return
    history = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        editor.create_model(history)
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        history.objects.bulk_create(history(app=app, name=name) for app, name in MigrationLoader(None).graph.nodes)
