"""Secrets that the operator did not set are made once and kept in the data folder."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock


def kept_secret(folder: Path, name: str, generate: Callable[[], str]) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / name
    with FileLock(folder / ".lock"):  # a web process and a worker may start together
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(generate())
            draft.replace(path)
    return path.read_text().strip()
