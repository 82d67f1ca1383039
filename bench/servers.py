"""Throw-away PostgreSQL and Redis servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NOBODY = 65534
START_SECONDS = 20


class NotInstalled(Exception):
    pass


def find_program(*names: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), os.environ["PATH"]]
    for name in names:
        if path := shutil.which(name, path=os.pathsep.join(folders)):
            return path
    raise NotInstalled(f"{names[0]} is not installed")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class PostgreSQL:
    def __init__(self, folder: str) -> None:
        self._programs, self._folder, self._port = Path(find_program("initdb")).parent, folder, free_port()
        self._user = NOBODY if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        self._is_running = False
        self.url = f"postgresql://ela@127.0.0.1:{self._port}/postgres"
        if self._user:
            os.chown(folder, self._user, self._user)
        self._run("initdb", "--username=ela", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", options)
        self._is_running = True

    def crash(self) -> None:
        """With no checkpoint, so the next start recovers from the log."""
        if self._is_running:
            self._run("pg_ctl", "stop", "--mode=immediate")
            self._is_running = False

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "-D", self._folder, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def postgresql_server() -> Iterator[PostgreSQL]:
    with tempfile.TemporaryDirectory(prefix="ela-postgresql-") as folder:
        server = PostgreSQL(folder)
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def postgresql() -> Iterator[str]:
    """Yields the server's DATABASE_URL."""
    with postgresql_server() as server:
        yield server.url


@contextmanager
def redis(port: int | None = None) -> Iterator[str]:
    """Yields the server's REDIS_URL."""
    port = port or free_port()
    command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_for(port)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError(f"nothing listens on port {port}")
