"""The passages for each thing that a question asks about: one, or the two sides of a comparison."""

import re

import numpy as np

from courses.access import Clearance
from domain.text import fold
from knowledge.graph import introduction_of
from knowledge.search import tiers
from knowledge.search.bm25 import Scores
from knowledge.search.choosing import choose
from knowledge.search.query import Query
from knowledge.search.question import Question
from knowledge.search.view import View

_LONGEST = 200  # characters; a longer question asks more than a comparison
_SIDE = r"((?:[\w-]+ ){0,5}?[\w-]+)"
_END = r"(?: ?[?.,!]|$)"
_COMPARISONS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:between|entre|compare|compara|comparar) {_SIDE} (?:and|with|to|y|e|con) {_SIDE}{_END}",
        rf"\b(?:how (?:does|do|is|are)|en que se diferencian?) {_SIDE} (?:differ(?:ent)? from|del?) {_SIDE}{_END}",
        rf"(?:^|[¿,] ?){_SIDE} (?:vs\.?|versus|frente a) {_SIDE}{_END}",
    )
]
_ARTICLE = re.compile(r"^(?:an?|the|el|la|los|las|una?) ")


def rows_for(
    clearance: Clearance, query: Query, question: Question, scores: Scores, cosines: Scores | None, view: View
) -> list[int]:
    """Best first. A comparison starts with what each side is."""
    introduction = introduction_of(clearance, query.text, query.language) if question.subject.is_a_name else None
    rows = choose(
        question,
        scores,
        cosines,
        view,
        introduction=introduction,
        wants_example=query.wants_example,
        wants_simple=query.wants_simple,
    )
    sides = [] if query.wants_example else _sides_of(query.text)
    for side, other in zip(reversed(sides), sides, strict=True):
        rows[:0] = _explaining(_completions(side, other), clearance, query, scores, view)
    return list(dict.fromkeys(rows))


def _explaining(names: list[str], clearance: Clearance, query: Query, scores: Scores, view: View) -> list[int]:
    for name in names:
        side = Question(name, query.language, view)
        if side.unmet_pairs or not len(side.term_matches.rows):
            continue
        introduction, by_words = introduction_of(clearance, name, query.language), tiers.by_words(side, view)
        merits = by_words / by_words.max() + np.clip(scores, 0, None) / max(float(scores.max()), 1e-9) / 2
        rows = choose(side, np.where(by_words > 0, merits, -np.inf), None, view, introduction=introduction)
        return rows[:1] if introduction or side.defined.any() else []
    return []


def _sides_of(text: str) -> list[str]:
    plain = fold(text) if len(text) <= _LONGEST else ""
    found = next(filter(None, (pattern.search(plain) for pattern in _COMPARISONS)), None)
    return [_ARTICLE.sub("", side) for side in found.groups()] if found else []


def _completions(side: str, other: str) -> list[str]:
    """The ways to read a side that may share words with the other, as "fixed" does in "fixed and variable costs"."""
    own, theirs = side.split(), other.split()
    if theirs[-1] in own or (theirs[0] in own and own[0] == theirs[0]):
        return [side]
    before = [" ".join([*theirs[:count], side]) for count in range(len(theirs) - 1, 0, -1)]
    return [f"{side} {theirs[-1]}", *before, side] if len(theirs) > 1 else [side]
