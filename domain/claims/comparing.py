"""How surely two statements contradict each other: they must clash, and otherwise say the same."""

from collections.abc import Iterator
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from domain.claims.lexicon import ACTIVITIES, MILD, NARROWING
from domain.claims.numbers import Amount
from domain.claims.statement import Statement, Term
from domain.claims.values import MOMENT_KINDS, differing_kinds


class Clash(StrEnum):
    NUMBER = "number"
    DATE = "date"
    NEGATION = "negation"
    OPPOSITE = "opposite"


class Comparison(NamedTuple):
    contradiction: float
    clash: Clash | None = None
    is_settled: bool = False  # they plainly agree, or speak of different things, so no model need look


# What a word that only one side has takes from the score, shared out over the words that both have.
_JOINED, _LOOSE, _SLIGHT = 1.0, 0.6, 0.2
_DOUBT = 0.6  # the factor for each sign that they speak of different cases; one is enough to miss the default 0.7


def compare(first: Statement, second: Statement) -> Comparison:
    shared = first.concepts & second.concepts
    if not shared or (first.labels - second.labels and second.labels - first.labels):
        return Comparison(0, is_settled=True)
    differing = differing_kinds(first.values, second.values)
    clash = _clash(first, second, differing)
    if clash is None:
        return Comparison(0, is_settled=first.concepts == second.concepts)
    cost = sum(_cost(one, other) for one, other in [(first, second), (second, first)]) / (len(shared) + 1)
    doubts = sum(_doubts(first, second, clash, differing))
    return Comparison(max(0, 1 - cost) * _DOUBT**doubts, clash)


def shared_topic(first: Statement, second: Statement) -> float:
    """The cosine between their topics' sets of concepts."""
    return len(first.topic.keys() & second.topic.keys()) / sqrt(len(first.topic) * len(second.topic) or 1)


def _clash(first: Statement, second: Statement, differing: dict[str, int]) -> Clash | None:
    if differing:
        if first.is_negated or second.is_negated:  # "no class on Monday" leaves Friday open
            return None
        return Clash.DATE if differing.keys() & MOMENT_KINDS else Clash.NUMBER
    if first.affirms == second.affirms:
        return None
    if first.is_negated != second.is_negated:
        return Clash.NEGATION
    return Clash.OPPOSITE if (first.opposites ^ second.opposites) & first.concepts & second.concepts else None


def _cost(one: Statement, other: Statement) -> float:
    costs: dict[str, float] = {}
    for term, following in zip(one.terms, [*one.terms[1:], None], strict=True):
        if term.concept in other.concepts:
            continue
        is_joined = term.is_joined or (following is not None and following.is_joined)
        costs[term.concept] = _SLIGHT if term.is_trailing or term.concept in MILD else _JOINED if is_joined else _LOOSE
    return sum(costs.values())


def _doubts(first: Statement, second: Statement, clash: Clash, differing: dict[str, int]) -> Iterator[bool]:
    unshared = first.concepts ^ second.concepts
    yield first.condition != second.condition
    yield first.labels != second.labels and not _is_trailing(first.labels ^ second.labels, first, second)
    yield bool(unshared & NARROWING - {"start"}) or unshared >= {"start", "due"}
    yield bool(_slots(first, second) & _slots(second, first))
    if differing:
        yield first.opposites != second.opposites
        # Another exercise changes several figures; a correction changes one, or the whole of an appointment.
        yield sum(differing.values()) > 1 and ACTIVITIES.isdisjoint(first.concepts & second.concepts)
        return
    for one, other in [(first, second), (second, first)]:
        yield "hedge" in one.roles and "universal" not in other.roles  # "some are" and "some are not"
        # Denying a particular case leaves the general one standing.
        yield one.is_negated and not _is_within(one, other)
    # "A exceeds B" agrees with "B is below A", and "all A are B" with "not all B are A".
    is_directed = clash is Clash.OPPOSITE or "universal" in first.roles | second.roles
    yield is_directed and _order(first, second) != _order(second, first)


def _is_trailing(concepts: frozenset[str], *statements: Statement) -> bool:
    return all(concept not in statement.topic for statement in statements for concept in concepts)


def _is_within(denial: Statement, other: Statement) -> bool:
    has_own_value = bool(denial.values) and not other.values
    is_limit = any(isinstance(value, Amount) and value.bound for value in denial.values)
    return not has_own_value and not is_limit and len(denial.concepts - other.concepts - MILD) <= 1


def _slots(one: Statement, other: Statement) -> set[tuple[str, str]]:
    """Where it has words of its own. Two claims that fill one slot differently are about different things."""
    slots = set()
    before, own = "", False
    for term in [*one.terms, Term("", "", is_joined=False, is_trailing=False)]:
        if term.concept and term.concept not in other.concepts:
            own = own or term.concept not in MILD - {"final", "due"}
            continue
        if own:
            slots |= {("after", before), ("before", term.concept)}
        before, own = term.concept, False
    return slots


def _order(one: Statement, other: Statement) -> list[str]:
    ordered = dict.fromkeys(term.concept for term in one.terms)
    return [concept for concept in ordered if concept in other.concepts and concept not in MILD | ACTIVITIES]
