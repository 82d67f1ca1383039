"""A database that a benchmark may fill and forget."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django


@contextmanager
def throw_away_database() -> Iterator[None]:
    """Sets Django up on SQLite in a temporary folder. Import whatever needs models inside."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(ELA_DATA_DIR=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="ela.settings")
        django.setup()
        from ela.management.base import prepare_database

        prepare_database()
        yield
