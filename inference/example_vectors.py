"""Vectors of a fixed list of examples. Embedding them takes seconds, so they are kept in the user's cache folder."""

import hashlib
import json
import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from inference.embedding import Embedder, Vectors
from inference.masking import masking

logger = logging.getLogger(__name__)


def example_vectors(texts: Sequence[str], embedder: Embedder, dimensions: int) -> Vectors:
    """A row for each text. Raises `ModelError` if the embedder does.

    `dimensions` is the embedder's present width, which an endpoint can change without changing the model's name.
    """
    digest = hashlib.sha256(json.dumps([embedder.name, dimensions, list(texts)]).encode())
    path = user_cache_path("ela-tutor") / "examples" / f"{digest.hexdigest()[:24]}.npy"
    try:
        vectors: Vectors = np.load(path)
    except (OSError, EOFError, ValueError):  # missing or damaged
        with masking(None):  # they are kept for everyone
            vectors = embedder.embed(texts)
        _save(vectors, path)
    return vectors


def _save(vectors: Vectors, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            np.save(draft, vectors)
            draft.replace(path)
    except OSError as error:
        logger.warning("Cannot keep the examples' vectors, so each start will embed them again: %s", error)
