from collections.abc import Sequence
from typing import NamedTuple

PASS_MARK = 0.5
AIDED_WEIGHT = 0.5


class Answer(NamedTuple):
    concepts: tuple[str, ...]
    item: str  # empty if unknown
    score: float  # from 0 to 1
    weight: float = 1.0


History = Sequence[Answer]  # one learner's answers, oldest first
