"""The product as real processes on loopback, for benchmarks and tests."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

STOP_SECONDS = 15


class Deployment:
    """Runs `ela` commands with only the given settings, and stops what it started."""

    def __init__(self, data_dir: Path, settings: Mapping[str, str]) -> None:
        ours = ("ELA_", "OPENAI_", "MOODLE_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        quiet = {"ELA_CHAT_MODEL": "none", "ELA_BACKGROUND_CALLS": "0"}  # so that every model call is a turn's
        self.environment = {**inherited, "ELA_DATA_DIR": str(data_dir), "ELA_DRAIN_SECONDS": "3", **quiet, **settings}
        self.url = ""
        self._processes: list[subprocess.Popen[str]] = []

    def __enter__(self) -> "Deployment":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            try:
                process.communicate(timeout=STOP_SECONDS)
            finally:
                process.kill()

    def attempt(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(_command(arguments), env=self.environment, capture_output=True, text=True, check=False)

    def run(self, *arguments: str | Path) -> str:
        result = self.attempt(*arguments)
        if result.returncode:
            raise RuntimeError(f"ela {arguments[0]} failed: {result.stderr}")
        return result.stdout.strip()

    def start(self, *arguments: str) -> "subprocess.Popen[str]":
        return self.start_program(_command(arguments))

    def start_program(self, command: Sequence[str | Path]) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)
        self._processes.append(process)
        return process

    def serve(self) -> "subprocess.Popen[str]":
        """Start the web process, again on the same port if it ran before. It listens once it prints its address."""
        process = self.start("serve", "--port", self.url.rpartition(":")[2] or "0")
        assert process.stdout
        self.url = process.stdout.readline().split()[-1]
        return process


def _command(arguments: tuple[str | Path, ...]) -> list[str | Path]:
    return [Path(sys.executable).with_name("ela"), *arguments]
