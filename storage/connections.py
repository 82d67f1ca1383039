"""Keeping database connections out of long waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections

Result = TypeVar("Result")

# Threads start only on demand. A request that waits for its reply keeps one, so a tight bound would hold up the rest.
_threads = ThreadPoolExecutor(max_workers=2048, thread_name_prefix="request")


def release_connection() -> None:
    """Hand this thread's connection back to the pool; the next query takes another."""
    own = connections[DEFAULT_DB_ALIAS]
    if own.in_atomic_block:
        return
    has_failed = own.errors_occurred and own.connection is not None
    own.close()
    if has_failed and (pool := getattr(own, "pool", None)):
        pool.check()  # after a restart the idle ones are dead too, and each would fail a request of its own


def work_then_release(work: Callable[..., Result], *arguments: Any) -> Result:
    """For a pool's thread, which would otherwise keep its connection while it is idle."""
    try:
        return work(*arguments)
    finally:
        release_connection()


async def on_a_thread(work: Callable[..., Result], *arguments: Any) -> Result:
    released = partial(work_then_release, work, *arguments)
    return await asyncio.get_running_loop().run_in_executor(_threads, copy_context().run, released)
