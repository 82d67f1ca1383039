"""Finding the files in the folders that a teacher names."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from knowledge.outline import natural_order

# Hidden files, and what Office, macOS and Windows leave lying about.
_LITTER = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")


def files_in(paths: Iterable[Path], on_error: Callable[[OSError], None]) -> list[Path]:
    """Each file once, in course order within each folder. Links to folders inside a folder are not followed."""
    found = (file for path in paths for file in (_walk(path, on_error) if path.is_dir() else [path]))
    return list({os.path.realpath(file): file for file in found}.values())


def _walk(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root, onerror=on_error):
        subfolders[:] = _wanted(subfolders)
        yield from (Path(folder, name) for name in _wanted(names))


def _wanted(names: list[str]) -> list[str]:
    return sorted((name for name in names if not name.lower().startswith(_LITTER)), key=natural_order)
