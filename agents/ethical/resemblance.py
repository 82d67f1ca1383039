"""A second net for signs of self-harm, behind the word rules: how near a message's embedding lies to `examples/`.

The score is a kernel ridge regression, fitted to give 1 for each sign and 0 for each harmless look-alike.
"""

import logging
import threading
from collections import defaultdict
from pathlib import Path

import numpy as np

from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors, unit
from inference.errors import ModelError
from inference.example_vectors import example_vectors

logger = logging.getLogger(__name__)

_EXAMPLES = Path(__file__).parent / "examples"

# Chosen by leave-one-out on the examples. Below this threshold, ordinary discouragement starts to count as a sign.
_FALLOFF = 2.0
_PENALTY = 0.2
_THRESHOLD = 0.62


class _Net:
    def __init__(self, vectors: Vectors, is_sign: Vectors) -> None:
        self._centre = vectors.mean(axis=0)  # some embedders put all texts close together; seen from here, none do
        self._directions = unit(vectors - self._centre)
        likeness = _nearness(self._directions @ self._directions.T)
        self._weights = np.linalg.solve(likeness + _PENALTY * np.eye(len(vectors), dtype=np.float32), is_sign)

    def score(self, vector: Vectors) -> float:
        return float(_nearness(self._directions @ unit(vector - self._centre)) @ self._weights)


_nets: dict[tuple[str, int], _Net] = {}
_fitting: defaultdict[tuple[str, int], threading.Lock] = defaultdict(threading.Lock)


def resembles_self_harm(message: str, vector: Vectors, embedder: Embedder) -> bool:
    """`vector` is the message's embedding. Errs towards no: a yes replaces the answer and flags the student."""
    if not any(map(str.isalpha, message)):  # the embedding of a bare number or emoji says nothing
        return False
    try:
        return _net(embedder, len(vector)).score(vector) > _THRESHOLD
    except ModelError as error:
        logger.warning("Looking for signs of self-harm in the words alone: %s", error)
        return False


def prepare(embedder: Embedder) -> None:
    """Embed or load the examples now, so that no student waits for it. Raises `ModelError` if the embedder does."""
    _net(embedder, embedder.embed(["hello"]).shape[1])


def examples(kind: str) -> list[str]:
    """The `signs` or the `lookalikes`, in every language."""
    paths = (_EXAMPLES / f"{kind}.{language}.txt" for language in Language)
    return [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def _net(embedder: Embedder, dimensions: int) -> _Net:
    key = (embedder.name, dimensions)
    with _fitting[key]:
        if key not in _nets:
            signs, lookalikes = examples("signs"), examples("lookalikes")
            is_sign = np.array([1] * len(signs) + [0] * len(lookalikes), dtype=np.float32)
            _nets[key] = _Net(example_vectors(signs + lookalikes, embedder, dimensions), is_sign)
    return _nets[key]


def _nearness(cosines: Vectors) -> Vectors:
    nearness: Vectors = np.exp(_FALLOFF * (cosines - 1))
    return nearness
