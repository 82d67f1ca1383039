"""What search and classification know about an embedding model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

MAX_CHARACTERS = 2000


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors may be compared only with others made under the same name."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text. Raises only `inference.errors.ModelError`."""


def opening(text: str) -> str:
    """As much of a text as is worth tokenising, without the lone surrogates that JSON input can carry."""
    return text.lstrip()[:MAX_CHARACTERS].encode(errors="replace").decode()


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)
    return scaled
