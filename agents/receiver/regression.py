"""Multinomial logistic regression over named sparse features and a dense vector."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inference.embedding import Vectors

_PENALTY = 0.03
_STEPS = 120
_STEP_SIZE = 12.0
_MOMENTUM = 0.93


@dataclass(frozen=True)
class Regression:
    names: Sequence[str]
    sparse_weights: Vectors  # a row for each name, a column for each class
    dense_weights: Vectors  # a row for each dimension

    def probabilities(self, features: Mapping[str, float], vector: Vectors) -> Vectors:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known], dtype=np.float32)
        scores = values @ self.sparse_weights[[self._rows[name] for name in known]]
        return _softmax(scores + vector @ self.dense_weights)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}


def fit(samples: Sequence[Mapping[str, float]], vectors: Vectors, labels: Sequence[int]) -> Regression:
    """Gradient descent with momentum from zero, so the same samples always give the same weights."""
    counts = Counter(name for sample in samples for name in sample)
    rows = {name: row for row, name in enumerate(name for name, count in counts.items() if count > 1)}
    entries = [(i, rows[name], value) for i, s in enumerate(samples) for name, value in s.items() if name in rows]
    sample_of, row_of, values = (np.array(column) for column in zip(*entries, strict=True))
    targets = np.eye(max(labels) + 1, dtype=np.float32)[list(labels)]

    def sparse_product(matrix: Vectors, source: np.ndarray, target: np.ndarray, size: int) -> Vectors:
        columns = [np.bincount(target, column[source] * values, size) for column in matrix.T.copy()]
        return np.stack(columns, axis=1, dtype=np.float32)

    weights: Vectors = np.zeros((len(rows) + vectors.shape[1], targets.shape[1]), dtype=np.float32)
    velocity = np.zeros_like(weights)
    for _ in range(_STEPS):
        ahead: Vectors = weights + _MOMENTUM * velocity
        scores = sparse_product(ahead, row_of, sample_of, len(samples)) + vectors @ ahead[len(rows) :]
        errors = _softmax(scores) - targets
        gradient = np.vstack([sparse_product(errors, sample_of, row_of, len(rows)), vectors.T @ errors])
        velocity = _MOMENTUM * velocity - _STEP_SIZE * (gradient + _PENALTY * ahead) / len(samples)
        weights += velocity
    return Regression(list(rows), weights[: len(rows)], weights[len(rows) :])


def _softmax(scores: Vectors) -> Vectors:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Vectors = odds / odds.sum(axis=-1, keepdims=True)
    return shares
