"""What one learner's answers so far say about their next."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from learners.tracing.answers import Answer
from learners.tracing.bkt import DEFAULTS, Parameters, advance, chance

QUICK_FADING, SLOW_FADING = 0.6, 0.93  # what an answer keeps of its say with each later one
DOUBT = 2.0  # the precision of an ability before any answer

_OF_A_RECORD = ("seen", "right", "wrong", "ability", "form", "streak", "last")
FEATURES = (
    "constant",
    "mastery",
    *(f"{scope} {name}" for scope in ("overall", "concept", "item") for name in _OF_A_RECORD),
    *(f"{scope} {name}" for scope in ("concept", "item") for name in ("gap", "just seen", "faded")),
)


@dataclass(slots=True)
class Record:
    """Answers in one scope. A surprise is a score less what the class would get on that item."""

    right: float = 0.0
    wrong: float = 0.0
    surprise: float = 0.0
    information: float = 0.0
    form: float = 0.0
    streak: float = 0.0
    last: float = 0.0
    position: int = 0  # of the last answer, among all the learner's

    def add(self, answer: Answer, expected: float, position: int) -> None:
        surprise = answer.weight * (answer.score - expected)
        self.right += answer.weight * answer.score
        self.wrong += answer.weight * (1 - answer.score)
        self.surprise += surprise
        self.information += answer.weight * expected * (1 - expected)
        self.form = SLOW_FADING * self.form + surprise
        self.streak = QUICK_FADING * self.streak + surprise
        self.last, self.position = answer.weight * (2 * answer.score - 1), position

    def features(self) -> list[float]:
        ability = self.surprise / (self.information + DOUBT)
        counts = math.log1p(self.right), math.log1p(self.wrong)
        return [float(self.position > 0), *counts, ability, self.form / 2, self.streak, self.last]

    def recency(self, position: int) -> list[float]:
        if not self.position:
            return [0.0, 0.0, 0.0]
        gap = position - self.position + 1
        return [math.log(gap) / 3, gap**-0.5, self.last * gap**-0.25]


class Learner:
    def __init__(self, parameters: Mapping[str, Parameters[float]]) -> None:
        self._parameters = parameters
        self._mastery: dict[str, float] = {}
        self._overall = Record()
        self._concepts: defaultdict[str, Record] = defaultdict(Record)
        self._items: defaultdict[str, Record] = defaultdict(Record)

    def features(self, concepts: tuple[str, ...], item: str) -> list[float]:
        """In the order of `FEATURES`. A question on several concepts is as hard as the weakest makes it."""
        weakest = min(concepts, key=self._chance, default="")
        traced, position = self._chance(weakest), self._overall.position
        on_concept, on_item = self._concepts[weakest], self._items[item]
        return [
            1.0,
            math.log(traced / (1 - traced)),
            *self._overall.features(),
            *on_concept.features(),
            *on_item.features(),
            *on_concept.recency(position),
            *on_item.recency(position),
        ]

    def observe(self, answer: Answer, expected: float) -> None:
        position = self._overall.position + 1
        self._overall.add(answer, expected, position)
        if answer.item:
            self._items[answer.item].add(answer, expected, position)
        for concept in answer.concepts:
            self._concepts[concept].add(answer, expected, position)
            parameters = self._parameters.get(concept, DEFAULTS)
            self._mastery[concept] = advance(parameters, self._mastery.get(concept), answer.score, answer.weight)

    def _chance(self, concept: str) -> float:
        parameters = self._parameters.get(concept, DEFAULTS)
        return chance(parameters, self._mastery.get(concept, parameters.prior))
