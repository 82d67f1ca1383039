"""What example questions teach about the need for a tool, in one embedding model's space.

A description and a question for it are often far apart: "foreign exchange rates" and "80 pounds in dollars". So a tool
borrows the questions of the kinds of look-up that it resembles. Every vector is taken from the examples' centre, since
some models give unrelated texts a cosine of 0.0 and others 0.7.
"""

import threading
from pathlib import Path

import numpy as np

from inference.embedding import Embedder, Vectors, unit
from inference.example_vectors import example_vectors

_EXAMPLES = Path(__file__).parent / "examples"
_BORROWED = 1.2  # the weight of a kind's questions against the tool's own words
_BLUR = 0.2  # kinds about this much further than the nearest still lend a little
_FALLOFF, _RIDGE = 3.0, 0.3


class Needs:
    """Nearness is 0 for unrelated texts and 1 for a typical question and the description of its kind."""

    def __init__(self, embedder: Embedder, dimensions: int) -> None:
        kinds = examples("lookups")
        lookups = [text for kind in kinds for text in kind]
        ordinary = [text for line in examples("ordinary") for text in line]
        vectors = example_vectors(lookups + ordinary, embedder, dimensions)
        self._centre = vectors.mean(axis=0)
        self._examples = self._centred(vectors)

        by_kind = np.split(self._examples, np.cumsum([len(kind) for kind in kinds]))[:-1]
        self._kinds = unit(np.stack([rows.mean(axis=0) for rows in by_kind]))
        self._typical = float(np.mean([(rows[1:] @ rows[0]).mean() for rows in by_kind]))

        is_ordinary = np.arange(len(vectors)) >= len(lookups)
        self._weights = np.linalg.solve(self._kernel(self._examples) + _RIDGE * np.eye(len(vectors)), is_ordinary)

    def nearness(self, question: Vectors, tools: Vectors) -> Vectors:
        """For each row of `tools`. No tool's figure depends on which others there are."""
        own = self._centred(tools)
        likeness = _cosines(own, self._kinds) / self._typical
        shares = np.exp((likeness - likeness.max(axis=1, keepdims=True)) / _BLUR)
        borrowed = np.einsum("ik,kj->ij", shares / shares.sum(axis=1, keepdims=True), self._kinds)
        nearness: Vectors = _cosines(self._centred(question), unit(own + _BORROWED * borrowed)) / self._typical
        return nearness

    def ordinariness(self, question: Vectors) -> float:
        """About 1 for a question that course material answers and 0 for a look-up, by kernel ridge regression."""
        return float(self._kernel(self._centred(question)) @ self._weights)

    def _kernel(self, centred: Vectors) -> Vectors:
        likeness: Vectors = np.exp(_FALLOFF * (_cosines(centred, self._examples) - 1))
        return likeness

    def _centred(self, vectors: Vectors) -> Vectors:
        return unit(vectors - self._centre)


_fitted: dict[tuple[str, int], Needs] = {}
_fitting = threading.Lock()


def needs_for(embedder: Embedder, dimensions: int) -> Needs:
    """Takes seconds the first time on a machine. Raises `ModelError` if the embedder does."""
    key = (embedder.name, dimensions)
    with _fitting:
        if key not in _fitted:
            _fitted[key] = Needs(embedder, dimensions)
    return _fitted[key]


def examples(name: str) -> list[list[str]]:
    lines = (_EXAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


def _cosines(vectors: Vectors, rows: Vectors) -> Vectors:
    """Not `@`, whose pool of threads is many times slower while other turns keep the cores busy."""
    cosines: Vectors = np.einsum("...j,kj->...k", vectors, rows)
    return cosines
