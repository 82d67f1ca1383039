"""The logistic model of failing or leaving."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from learners.tracing.logistic import fit_logistic, sigmoid

ALERT_ABOVE = 0.5
DEFAULT_FILE = Path(__file__).with_name("default_model.json")
FITTED_AT = (0.15, 0.25, 0.35, 0.5, 0.65, 0.8)  # shares of a course's length, so that one model serves every week
SPREAD_AFRESH, SPREAD_FROM_PRIOR = 10.0, 2.0  # how far a coefficient is expected to lie from zero, or from its prior

Features = Mapping[str, float]


class Example(NamedTuple):
    student: str
    features: Features
    failed_or_left: bool
    weight: float = 1.0


@dataclass(frozen=True)
class RiskModel:
    coefficients: Mapping[str, float]

    def effects(self, features: Features) -> dict[str, float]:
        """What each feature adds to the log-odds."""
        return {name: self.coefficients.get(name, 0.0) * value for name, value in features.items()}

    def risk(self, features: Features) -> float:
        return float(sigmoid(np.array(sum(self.effects(features).values()))))


def fit(examples: Sequence[Example], prior: RiskModel | None = None) -> RiskModel:
    names = list(examples[0].features)
    coefficients, _ = fit_logistic(
        features=np.array([[example.features[name] for name in names] for example in examples]),
        scores=np.array([example.failed_or_left for example in examples], dtype=float),
        weights=np.array([example.weight for example in examples]),
        prior=np.array([prior.coefficients.get(name, 0.0) if prior else 0.0 for name in names]),
        spread=SPREAD_FROM_PRIOR if prior else SPREAD_AFRESH,
        groupings=[],
    )
    return RiskModel(dict(zip(names, coefficients.tolist(), strict=True)))


@cache
def default_model() -> RiskModel:
    return RiskModel(json.loads(DEFAULT_FILE.read_text(encoding="utf-8"))["coefficients"])
