"""Keeping database connections out of long waits."""

from django.db import connection


def release_connection() -> None:
    """Hand this thread's connection back to the pool; the next query takes another.

    SQLite has no pool to run dry and is slow to reopen, so its connection stays.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
