"""Model files on disk: fetched from the hub and converted once, then used without any network."""

import io
import shutil
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from tqdm import tqdm

from inference.errors import ModelUnavailable

Progress = Callable[[str, int, int], None]  # what is going on, bytes done, bytes in all


@dataclass(frozen=True)
class Recipe:
    folder: str  # names the result, so it changes whenever `convert` would write something else
    repository: str
    files: Sequence[str]
    convert: Callable[[Path, Path], None]  # from the folder of downloads into an empty one


def obtain(recipe: Recipe, model_dir: Path, progress: Progress) -> Path:
    """The recipe's folder, which appears whole or not at all. One process builds it while others wait."""
    target = model_dir / recipe.folder
    if target.is_dir():
        return target
    try:
        model_dir.mkdir(parents=True, exist_ok=True)
        with _lock(model_dir / f"{recipe.folder}.lock", progress):
            if not target.is_dir():
                _build(recipe, target, progress)
    except Exception as error:  # the hub, the disk and the converters share no narrower class
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelUnavailable(f"Could not fetch {recipe.repository}: {reason}") from error
    return target


def _lock(path: Path, progress: Progress) -> AbstractContextManager[object]:
    lock = FileLock(path)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        progress("Waiting for another process to fetch it.", 0, 0)
        return lock.acquire()


def _build(recipe: Recipe, target: Path, progress: Progress) -> None:
    downloads, draft = (target.with_name(f"{target.name}.{suffix}") for suffix in ("downloads", "draft"))
    # A killed process leaves these behind. Files that it downloaded whole are used again.
    shutil.rmtree(draft, ignore_errors=True)
    for fragment in downloads.rglob("*.incomplete"):
        fragment.unlink()

    _download(recipe, downloads, progress)
    progress("Converting.", 0, 0)
    draft.mkdir()
    try:
        recipe.convert(downloads, draft)
    except Exception as error:
        shutil.rmtree(draft)
        if not isinstance(error, OSError):  # a full disk is no reason to download it all again
            shutil.rmtree(downloads)
        raise
    shutil.rmtree(downloads)
    draft.rename(target)


def _download(recipe: Recipe, folder: Path, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download  # slow to import, and needed once

    files = [hf_hub_download(recipe.repository, name, local_dir=folder, dry_run=True) for name in recipe.files]
    total = sum(file.file_size or 0 for file in files)
    finished = 0

    class Meter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False, mininterval=0.25)
            super().__init__(**options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            progress("Downloading.", min(finished + int(self.n), total), total)

        def update_transfer(self, count: int) -> None:
            """With this method the hub uses one meter for a file, not a second for compressed bytes."""

    for file in files:
        hf_hub_download(recipe.repository, file.filename, local_dir=folder, tqdm_class=Meter)
        finished += file.file_size or 0
    progress("Downloading.", total, total)
