"""The Q-table as a teacher reads it: one row for a kind of question, over a row for each level and mood."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from math import sqrt
from statistics import NormalDist, fmean
from urllib.parse import urlencode

from django.db.models import Count, Q, QuerySet
from django_stubs_ext import StrOrPromise

from console.policy import words
from courses.models import Enrolment
from domain.vocabulary import Intent
from rl.cells import Tally
from rl.gain import CONFIDENCE
from rl.models import Policy, Reward
from rl.overview import Standing, StateOverview, overview

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Square:
    standing: Standing
    where: dict[str, str]  # the intent, and the level and sentiment if it is about one state
    is_pinned: bool
    is_thin: bool  # too few reactions for the gate

    @property
    def name(self) -> StrOrPromise:
        return words.STRATEGIES[self.standing.strategy]

    @property
    def query(self) -> str:
        return urlencode(self.where | {"strategy": self.standing.strategy})

    @property
    def good(self) -> int | None:
        """In 100 reactions."""
        tally = self.standing.tally
        return round(100 * tally.positive / tally.feedback) if tally.feedback else None

    @property
    def interval(self) -> tuple[int, int]:
        """Wilson's, which holds for a few reactions too."""
        tally = self.standing.tally
        spread = tally.positive * tally.negative / tally.feedback if tally.feedback else 0
        middle, reach, size = tally.positive + _Z**2 / 2, _Z * sqrt(spread + _Z**2 / 4), tally.feedback + _Z**2
        return round(100 * (middle - reach) / size), round(100 * (middle + reach) / size)

    @property
    def heat(self) -> int:
        """From 0 to 4, or −1 with too little to go by."""
        return -1 if self.is_thin or self.good is None else min(4, self.good // 20)


@dataclass(frozen=True)
class Row:
    student: str
    squares: list[Square]
    gate_is_open: bool
    settled: StrOrPromise


@dataclass(frozen=True)
class Kind:
    intent: Intent
    squares: list[Square]
    rows: list[Row]

    @property
    def name(self) -> StrOrPromise:
        return words.INTENTS[self.intent]

    @property
    def pinned(self) -> Square | None:
        return next((square for square in self.squares if square.is_pinned), None)

    @property
    def likeliest(self) -> Square:
        return max(self.squares, key=lambda square: square.standing.share)

    @property
    def open_gates(self) -> int:
        return sum(row.gate_is_open for row in self.rows)


def heat_map(policy: Policy, only: QuerySet[Enrolment] | None = None) -> list[Kind]:
    """With `only`, the counts are those students' alone. What the tutor does still rests on the whole course."""
    states = overview(policy)
    if only is not None:
        tallies = _tallies_of(policy, only)
        states = {intent: [_recounted(row, tallies) for row in rows] for intent, rows in states.items()}
    return [_kind(policy, intent, rows) for intent, rows in states.items()]


def _kind(policy: Policy, intent: Intent, states: list[StateOverview]) -> Kind:
    def squares(standings: list[Standing], where: dict[str, str]) -> list[Square]:
        pin = policy.pins.get(intent)
        return [Square(s, where, s.strategy == pin, s.tally.feedback < policy.gate_feedback) for s in standings]

    # Each state counts by how often it has come up.
    weights = [sum(standing.tally.n for standing in row.standings) for row in states]
    totals = [
        replace(
            column[0],
            tally=Tally.total(standing.tally for standing in column),
            share=fmean([standing.share for standing in column], weights if any(weights) else None),
        )
        for column in zip(*(row.standings for row in states), strict=True)
    ]
    rows = [
        Row(
            words.student_in(row.state.level, row.state.sentiment),
            squares(row.standings, asdict(row.state)),
            row.gate_is_open,
            words.STRATEGIES[row.settled.strategy],
        )
        for row in states
    ]
    return Kind(intent, squares(totals, {"intent": intent}), rows)


def _tallies_of(policy: Policy, students: QuerySet[Enrolment]) -> dict[tuple[str, ...], Tally]:
    rewards = Reward.objects.filter(cell__course=policy.pk, student__in=students.values("person"))
    counts = (Count("pk", filter=Q(value=value)) for value in (1, 0, -1))
    rows = rewards.values_list("cell__intent", "cell__level", "cell__sentiment", "cell__strategy").annotate(
        **dict(zip(("good", "silent", "bad"), counts, strict=True))
    )
    return defaultdict(Tally, {row[:4]: Tally(*row[4:]) for row in rows})


def _recounted(row: StateOverview, tallies: dict[tuple[str, ...], Tally]) -> StateOverview:
    state = row.state.intent, row.state.level, row.state.sentiment
    return replace(row, standings=[replace(each, tally=tallies[*state, each.strategy]) for each in row.standings])
