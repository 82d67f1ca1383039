"""The explicit rewards for one intent, and how courses lend them to each other.

Silence is left out: how often a strategy draws a reaction says nothing about how often it helps.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from domain.vocabulary import Level, Sentiment
from rl.cells import Cell, Source, State

Floats = NDArray[np.float64]
# For each strategy, [COUNT or SUM, neighbourhood, source]: how many reactions there were, and their sum.
Evidence = dict[str, Floats]
COUNT, SUM = 0, 1

NEIGHBOURHOODS = list(product(Level, Sentiment))
SOURCES = list(Source)
_PLACES = {neighbourhood: place for place, neighbourhood in enumerate(NEIGHBOURHOODS)}
SHAPE = (2, len(NEIGHBOURHOODS), len(SOURCES))

MANY_VOICES = 12  # students, from whom every reaction counts in full
MOST_LENT = 15  # reactions to a strategy from one course, so that a busy course does not speak for the site
MOST_BORROWED = 200  # reactions to a strategy from all other courses
HALF_TRUST_AT = 30  # of a course's own reactions, the borrowed ones count half


def place_of(state: State) -> int:
    return _PLACES[state.level, state.sentiment]


def evidence_in(cells: Iterable[Cell], voices: int = MANY_VOICES) -> Evidence:
    """`voices` is how many students the reactions came from. One counts as one reaction, two as four, and so on."""
    evidence: Evidence = {}
    for cell in cells:
        for (source, _), tally in cell.counts.items():
            if tally.feedback:
                figures = evidence.setdefault(cell.strategy, np.zeros(SHAPE))
                figures[COUNT, place_of(cell.state), SOURCES.index(source)] += tally.feedback
                figures[SUM, place_of(cell.state), SOURCES.index(source)] += tally.positive - tally.negative
    total = sum(reactions(evidence, strategy) for strategy in evidence)
    if voices >= MANY_VOICES or total <= voices**2:
        return evidence
    return {strategy: figures * max(1, voices) ** 2 / total for strategy, figures in evidence.items()}


def reactions(evidence: Evidence, strategy: str) -> float:
    return float(evidence[strategy][COUNT].sum()) if strategy in evidence else 0.0


def to_lend(own: Evidence) -> Evidence:
    return _at_most(own, MOST_LENT)


def pooled(pool: Evidence, *, adding: Evidence, removing: Evidence) -> Evidence:
    nothing = np.zeros(SHAPE)
    changed = {
        # Rounded, so that what is taken out again leaves nothing behind.
        strategy: (pool.get(strategy, nothing) + adding.get(strategy, nothing) - removing.get(strategy, nothing)).round(
            6
        )
        for strategy in sorted({*pool, *adding})
    }
    return {strategy: figures for strategy, figures in changed.items() if figures.any()}


def to_borrow(others: Evidence, own: Evidence) -> Evidence:
    """What other courses found, which counts for less as this one gathers reactions of its own."""
    trust = HALF_TRUST_AT / (HALF_TRUST_AT + sum(reactions(own, strategy) for strategy in own))
    return {strategy: figures * trust for strategy, figures in _at_most(others, MOST_BORROWED).items()}


def _at_most(evidence: Evidence, limit: float) -> Evidence:
    return {
        strategy: (figures * min(1, limit / reactions(evidence, strategy))).round(6)
        for strategy, figures in evidence.items()
    }
