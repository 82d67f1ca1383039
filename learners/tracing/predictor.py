"""The chance of a right answer, from mastery, the item's difficulty and the learner's ability and recent form."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from learners.tracing.answers import Answer, History
from learners.tracing.bkt import Floats, Parameters
from learners.tracing.learner import FEATURES, Learner
from learners.tracing.logistic import Grouping, fit_logistic, sigmoid

# Before any fit, and what a fit on little data stays near.
PRIOR_WEIGHTS = {"mastery": 0.3, "overall ability": 0.7}
WEIGHT_SPREAD, CONCEPT_SPREAD, ITEM_SPREAD, LEARNER_SPREAD = 0.15, 0.5, 1.0, 0.7
DISCRIMINATION_SPREAD = 0.5
_ABILITY = FEATURES.index("overall ability")

Question = tuple[tuple[str, ...], str]  # concepts and item


@dataclass(frozen=True)
class Predictor:
    """Its fields are JSON. An effect is in log odds, and is zero for a concept or item that the fit did not see."""

    weights: dict[str, float] = field(default_factory=PRIOR_WEIGHTS.copy)
    concept_effects: dict[str, float] = field(default_factory=dict)
    item_effects: dict[str, float] = field(default_factory=dict)
    discrimination: dict[str, float] = field(default_factory=dict)  # how much more ability matters on an item
    # How the class does, whatever its history: the yardstick for a learner's ability.
    ease: float = 0.0
    concept_ease: dict[str, float] = field(default_factory=dict)
    item_ease: dict[str, float] = field(default_factory=dict)

    def expected(self, answer: Answer) -> float:
        ease = self.ease + self.concept_ease.get(_topic(answer.concepts), 0) + self.item_ease.get(answer.item, 0)
        return 1 / (1 + math.exp(-ease))

    def follow(self, learner: Learner, history: History) -> Floats:
        """Take the learner through their answers. Returns the features as they stood before each."""
        rows = np.empty((len(history), len(FEATURES)))
        for number, answer in enumerate(history):
            rows[number] = learner.features(answer.concepts, answer.item)
            learner.observe(answer, self.expected(answer))
        return rows

    def chances(self, features: Floats, questions: Sequence[Question]) -> list[float]:
        effects = [
            self.concept_effects.get(_topic(concepts), 0)
            + self.item_effects.get(item, 0)
            + self.discrimination.get(item, 0) * ability
            for (concepts, item), ability in zip(questions, features[:, _ABILITY], strict=True)
        ]
        return list(map(float, sigmoid((features * _vector(self.weights)).sum(axis=1) + effects)))


def fit_predictor(histories: Sequence[History], parameters: Mapping[str, Parameters[float]]) -> Predictor:
    answers = [answer for history in histories for answer in history]
    if not answers:
        return Predictor()
    scores, weights = np.array([(answer.score, answer.weight) for answer in answers], dtype=float).T
    concepts = Grouping([_topic(answer.concepts) for answer in answers], CONCEPT_SPREAD)
    items = Grouping([answer.item for answer in answers], ITEM_SPREAD)
    learners = Grouping([str(number) for number, history in enumerate(histories) for _ in history], LEARNER_SPREAD)

    (ease,), (concept_ease, item_ease, _) = fit_logistic(
        np.ones((len(answers), 1)), scores, weights, np.zeros(1), 1.0, [concepts, items, learners]
    )
    yardstick = Predictor(ease=float(ease), concept_ease=concept_ease, item_ease=item_ease)
    features = np.concatenate([yardstick.follow(Learner(parameters), history) for history in histories])
    slopes = Grouping(items.members, DISCRIMINATION_SPREAD, features[:, _ABILITY])
    fitted, (concept_effects, item_effects, discrimination) = fit_logistic(
        features, scores, weights, _vector(PRIOR_WEIGHTS), WEIGHT_SPREAD, [concepts, items, slopes]
    )
    named = dict(zip(FEATURES, fitted.tolist(), strict=True))
    return Predictor(named, concept_effects, item_effects, discrimination, float(ease), concept_ease, item_ease)


def _topic(concepts: tuple[str, ...]) -> str:
    return "+".join(concepts)


def _vector(weights: Mapping[str, float]) -> Floats:
    return np.array([weights.get(name, 0.0) for name in FEATURES])
