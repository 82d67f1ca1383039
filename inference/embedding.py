"""What search and classification know about an embedding model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors may be compared only with others made under the same name."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text. Raises only `inference.errors.ModelError`."""
