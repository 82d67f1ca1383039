"""The Q-table's cells, as plain values."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from domain.vocabulary import Intent, Level, Sentiment

POINTS = 50  # a mean reward that is higher by 1 is this many more good reactions in 100


class Source(IntEnum):
    """Where a reward came from. A higher source replaces a lower one."""

    KEYWORDS = 10
    THUMBS = 20
    PRACTICE = 30  # the next unaided answer on the concept


@dataclass(frozen=True)
class State:
    intent: Intent
    level: Level
    sentiment: Sentiment


@dataclass(frozen=True)
class Tally:
    """How many rewards of +1, 0 and −1."""

    positive: int = 0
    neutral: int = 0
    negative: int = 0

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return sum(tallies, cls())

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.positive + other.positive, self.neutral + other.neutral, self.negative + other.negative)

    @property
    def n(self) -> int:
        return self.positive + self.neutral + self.negative

    @property
    def feedback(self) -> int:
        """Silence says nothing about an answer, so only explicit rewards count towards the gate."""
        return self.positive + self.negative

    @property
    def q(self) -> float:
        """Where Q ← (Q·n + R)/(n + 1) leads. Taken from the counts, so that no rounding error builds up."""
        return (self.positive - self.negative) / self.n if self.n else 0.0


class Version(NamedTuple):
    """What wrote an answer."""

    model: str = ""
    prompt: str = ""


@dataclass
class Cell:
    """The rewards of one strategy in one state. Sources are kept apart to be compared, versions to be aged out."""

    state: State
    strategy: str
    counts: dict[tuple[Source, Version], Tally] = field(default_factory=dict)

    @property
    def tally(self) -> Tally:
        return Tally.total(self.counts.values())

    def count(self, value: int, source: Source, version: Version, times: int = 1) -> None:
        """With `times` at −1, takes a reward back."""
        change = Tally(times * (value > 0), times * (value == 0), times * (value < 0))
        tally = self.counts.pop((source, version), Tally()) + change
        if tally.n:
            self.counts[source, version] = tally
