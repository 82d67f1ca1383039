"""Kernel ridge regression. Two messages are alike by the features they share and by how near their embeddings lie."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inference.embedding import Vectors, unit

# Chosen by leave-one-out accuracy, which changes little around these values.
_PENALTY = 0.6
_EMBEDDING_WEIGHT = 4.0
_EMBEDDING_FALLOFF = 2.75
_SHARPNESS = 9.0  # turns scores into chances that are about as often right as they say

_COMMON_FROM = 60  # features held by this many samples are quicker to multiply as one matrix


@dataclass(frozen=True)
class Regression:
    names: Sequence[str]
    feature_weights: Vectors  # a row for each name, a column for each class
    centre: Vectors  # some embedders put all texts close together; seen from their centre, none do
    directions: Vectors  # from the centre to each sample
    sample_weights: Vectors  # a row for each sample, a column for each class

    def probabilities(self, features: Mapping[str, float], vector: Vectors) -> Vectors:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known], dtype=np.float32)
        scores = values @ self.feature_weights[[self._rows[name] for name in known]]
        scores += _nearness(self.directions @ unit(vector - self.centre)) @ self.sample_weights
        odds = np.exp(_SHARPNESS * (scores - scores.max()))
        shares: Vectors = odds / odds.sum()
        return shares

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}


def fit(samples: Sequence[Mapping[str, float]], vectors: Vectors, labels: Sequence[int]) -> Regression:
    """`vectors` has a row for each sample. With no columns, the features alone decide."""
    holders: dict[str, list[int]] = defaultdict(list)
    for index, sample in enumerate(samples):
        for name in sample:
            holders[name].append(index)
    values = {name: np.array([samples[i][name] for i in held], dtype=np.float32) for name, held in holders.items()}

    centre = vectors.mean(axis=0)
    directions = unit(vectors - centre)
    likeness = _nearness(directions @ directions.T)
    common = [name for name, held in holders.items() if len(held) >= _COMMON_FROM]
    columns = np.zeros((len(samples), len(common)), dtype=np.float32)
    for column, name in enumerate(common):
        columns[holders[name], column] = values[name]
    likeness += columns @ columns.T
    for name, held in holders.items():
        if len(held) < _COMMON_FROM:
            likeness[np.ix_(held, held)] += np.outer(values[name], values[name])
    likeness[np.diag_indices_from(likeness)] += _PENALTY

    targets = np.eye(max(labels) + 1, dtype=np.float32)[list(labels)]
    weights = np.linalg.solve(likeness, targets).astype(np.float32)
    feature_weights = np.array([values[name] @ weights[held] for name, held in holders.items()])
    return Regression(list(holders), feature_weights, centre, directions, weights)


def _nearness(cosines: Vectors) -> Vectors:
    nearness: Vectors = _EMBEDDING_WEIGHT * np.exp(_EMBEDDING_FALLOFF * (cosines - 1))
    return nearness
