"""A deployment whose every part can be stopped and started again."""

import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psycopg

from bench import servers
from bench.deployment import Deployment
from bench.faults.moodle import StubMoodle
from bench.rig import DEMO_MATERIAL, NO_QUOTA, stub_answers
from bench.stub_model import Request, StubModel

ACCOUNTS = 200
MODEL_SECONDS = 0.2
NO_REAL_CAP = 1_000_000  # so that every turn holds its part of a budget, and none is refused
_FILL = f"""
from courses.models import Course, ModelPrice, Person, Site
from courses.roster import enrol
from courses.tokens import issue_token
from django.db import transaction
from django.db.models import F
with transaction.atomic():
    for model in ("stub", "second"):
        ModelPrice.objects.create(model=model, per_million_input=100, per_million_output=100)
    course = Course.objects.get()
    for number in range({ACCOUNTS}):
        print(issue_token(enrol(f"student{{number}}", course)))
    Site.objects.update(has_plugin=True, monthly_cap={NO_REAL_CAP})
    Course.objects.update(moodle_id=2)
    Person.objects.update(moodle_id=F("pk"))
"""


def slow_answers() -> Callable[[Request], Iterator[str]]:
    answer = stub_answers()

    def in_two_parts(request: Request) -> Iterator[str]:
        first, gap, rest = answer(request).partition("\n\n")
        yield first + gap
        time.sleep(MODEL_SECONDS)
        yield rest

    return in_two_parts


class Campus:
    """Or, if `embedded`, one process on SQLite."""

    def __init__(self, stack: ExitStack, *, embedded: bool, lease_seconds: int | None) -> None:
        self.embedded = embedded
        self.messages_accepted = 0
        self.model, self.fallback = (stack.enter_context(StubModel(slow_answers()).running()) for _ in range(2))
        self.moodle = stack.enter_context(StubMoodle().running())
        self.folder, self.doom = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        settings = {**self.model.environment, **self.moodle.environment, **NO_QUOTA, "ELA_FALLBACK_MODEL": "second"}
        settings["ELA_FALLBACK_BASE_URL"] = self.fallback.environment["OPENAI_BASE_URL"]
        settings |= {"ELA_LEASE_SECONDS": str(lease_seconds or ""), "PYTHONPATH": str(Path(__file__).parents[2])}
        if not embedded:
            self.database = stack.enter_context(servers.postgresql_server())
            self._redis = stack.enter_context(ExitStack())
            self.redis_url = self._redis.enter_context(servers.redis())
            settings |= {"DATABASE_URL": self.database.url, "REDIS_URL": self.redis_url}
        self.tutor = stack.enter_context(Deployment(self.folder, settings))
        self.tutor.run("migrate")
        self.tutor.run("course", "add", "FAULTS")
        self.tutor.run("ingest", "FAULTS", DEMO_MATERIAL)
        self.tokens = cycle(self.tutor.run("shell", "--no-imports", "-c", _FILL).split())
        if not embedded:
            self.start_worker()
        self.start_web()

    def start_web(self) -> None:
        self.web = self.tutor.serve()

    def start_worker(self) -> None:
        self.worker = self.tutor.start_program([sys.executable, "-m", "bench.faults.mortal", self.doom, "worker"])

    def stop_redis(self) -> None:
        self._redis.close()

    def start_redis(self) -> None:
        """It has kept nothing."""
        self._redis.enter_context(servers.redis(urlsplit(self.redis_url).port))

    def sql(self, statement: str) -> Any:
        """The first value of its result, if it has one."""
        connection: Any = (
            sqlite3.connect(self.folder / "ela.sqlite3", timeout=30, isolation_level=None)
            if self.embedded
            else psycopg.connect(self.database.url, autocommit=True)
        )
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchone()[0] if cursor.description else None


@contextmanager
def running(*, embedded: bool = False, lease_seconds: int | None = None) -> Iterator[Campus]:
    with ExitStack() as stack:
        yield Campus(stack, embedded=embedded, lease_seconds=lease_seconds)
