import sqlite3
import threading
import weakref
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

MOST_AT_WORK = 8
SECONDS_IN_LINE = 10

# Opening a connection parses the whole schema, which takes longer than all of a turn's queries.
_idle: defaultdict[str, deque[sqlite3.Connection]] = defaultdict(lambda: deque(maxlen=2 * MOST_AT_WORK))
# Hundreds of threads at work would each hold a connection, and spend their time handing the interpreter to each other.
_places = threading.Semaphore(MOST_AT_WORK)
# SQLite's own writers sleep and try again, up to 100 ms at a time and in no order. Ours queue.
_writing = threading.Lock()


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and "%%" not in query:  # Django's regular expression is slow on a long query
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    _is_writing = False
    _leave: Callable[[], object] | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._pool, self._patience = _idle[str(conn_params["database"])], conn_params["timeout"]
        if _places.acquire(timeout=SECONDS_IN_LINE):  # otherwise it goes on without one, which is only slower
            self._leave = weakref.finalize(threading.current_thread(), _places.release)  # a thread may end unclosed
        with suppress(IndexError):
            return self._pool.pop()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

    def _close(self) -> None:
        if self.connection is not None:
            self._rollback()
            self._pool.append(self.connection)
            if self._leave:
                self._leave()

    def _start_transaction_under_autocommit(self) -> None:
        if not _writing.acquire(timeout=self._patience):
            raise OperationalError("database is locked")
        self._is_writing = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_writing()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # if it fails, a rollback follows
        self._end_writing()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._end_writing()

    def _end_writing(self) -> None:
        if self._is_writing:
            self._is_writing = False
            _writing.release()
