"""How surely two statements contradict each other: they must clash, and otherwise say the same."""

from collections.abc import Iterator, Set
from enum import StrEnum
from itertools import dropwhile
from math import sqrt
from typing import NamedTuple

from domain.claims.lexicon import ACTIVITIES, MILD, NARROWING
from domain.claims.statement import Statement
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
_MODIFIER, _LOOSE, _SLIGHT = 1.0, 0.6, 0.2
_DIRECTED = ("high", "fast", "increase", "hasten", "depend")
_DOUBT = 0.6  # the factor for each sign that they speak of different cases; one is enough to miss the default 0.7


def compare(first: Statement, second: Statement) -> Comparison:
    shared = first.concepts & second.concepts
    if not shared or (first.labels - second.labels and second.labels - first.labels):
        return Comparison(0, is_settled=True)
    differing = differing_kinds(first.values, second.values)
    clash = _clash(first, second, differing)
    if clash is None:
        return Comparison(0, is_settled=shared in (first.concepts, second.concepts))
    cost = sum(_cost(one, other) for one, other in [(first, second), (second, first)]) / (len(shared) + 1)
    doubts = sum(_doubts(first, second, differing))
    return Comparison(max(0, 1 - cost) * _DOUBT**doubts, clash)


def shared_topic(first: Statement, second: Statement) -> float:
    """The cosine between their sets of concepts, with or without those that are said in passing."""
    return max(overlap(first.topic.keys(), second.topic.keys()), overlap(first.concepts, second.concepts))


def overlap(first: Set[str], second: Set[str]) -> float:
    return len(first & second) / sqrt(len(first) * len(second) or 1)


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
    own = one.concepts - other.concepts
    telling = own & one.topic.keys() - MILD
    if other.is_negated and not one.is_negated:  # a flat denial also denies whatever is added to the claim
        telling &= {term.concept for term in dropwhile(lambda term: term.concept in own, reversed(one.terms))}
    modifiers = telling & _modifiers(one, other)
    return _MODIFIER * len(modifiers) + _LOOSE * len(telling - modifiers) + _SLIGHT * len(own - telling)


def _modifiers(one: Statement, other: Statement) -> set[str]:
    """Its own words inside a phrase that both have: the "programmable" of "programmable calculators"."""
    phrases = ({term.concept for term in phrase} for phrase in one.phrases)
    return {concept for phrase in phrases if phrase & other.concepts for concept in phrase - other.concepts - MILD}


def _doubts(first: Statement, second: Statement, differing: dict[str, int]) -> Iterator[bool]:
    unshared = first.concepts ^ second.concepts
    yield first.condition != second.condition
    yield first.labels != second.labels and not _are_aside(first.labels ^ second.labels, first, second)
    yield bool(unshared & NARROWING) or unshared >= {"start", "due"}
    yield bool(_slots(first, second) & _slots(second, first))
    if differing:
        yield first.opposites != second.opposites
        # Another exercise changes several figures; a correction changes one, or the whole of an appointment.
        yield sum(differing.values()) > 1 and ACTIVITIES.isdisjoint(first.concepts & second.concepts)
        return
    for one, other in [(first, second), (second, first)]:
        # "Some are" and "not all are" clash only with "none are" and "all are".
        yield bool(one.roles & {"hedge", "exception"}) and "universal" not in other.roles
        # Denying a particular case leaves the general one standing.
        yield one.is_negated and not _is_within(one, other)
    # "A exceeds B" agrees with "B is below A", and "all A are B" with "not all B are A".
    is_directed = not first.concepts.isdisjoint(_DIRECTED) or "universal" in first.roles | second.roles
    yield is_directed and _order(first, second) != _order(second, first)


def _are_aside(concepts: frozenset[str], *statements: Statement) -> bool:
    return all(concept not in statement.topic for statement in statements for concept in concepts)


def _is_within(denial: Statement, other: Statement) -> bool:
    is_narrower = bool(_modifiers(denial, other) or (denial.values and not other.values))
    return not is_narrower and len(denial.topic.keys() - other.concepts - MILD) <= 1


def _slots(one: Statement, other: Statement) -> set[tuple[str, str]]:
    """Where it has words of its own. Two claims that fill one slot differently are about different things."""
    slots = set()
    before, is_filled = "", False
    for concept in [*(term.concept for term in one.terms), ""]:
        if concept and concept not in other.concepts:
            is_filled = is_filled or concept not in MILD or concept == "final"
            continue
        if is_filled:
            slots |= {("after", before), ("before", concept)}
        before, is_filled = concept, False
    return slots


def _order(one: Statement, other: Statement) -> list[str]:
    ordered = dict.fromkeys(term.concept for term in one.terms)
    return [concept for concept in ordered if concept in other.concepts and concept not in MILD | ACTIVITIES]
