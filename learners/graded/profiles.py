"""What is worked out about a piece of work ahead of any question.

A problem's *particulars* are its words that the material on the same topic does not use: the café, the kayaks, the
name of the function to write. A request for the work has them, and an ordinary question on the topic does not.
"""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import numpy as np

from domain.figures import figures_in, is_commonplace
from inference.embedding import Embedder, Vectors
from knowledge.terms import words
from learners.graded.problems import Problem, problems_in
from learners.graded.telltales import coined_in, identifiers_in
from learners.graded.wording import content_words, term_of, terms_in

_PASSAGES_ON_A_TOPIC = 8
_PASSAGES_TO_EMBED = 64
_RUN = 6  # words
_COPIED_SHARE = 0.6
_FIGURES_OF_A_SOLUTION = 2


@dataclass(frozen=True)
class Profile:
    title: str
    problems: list[Problem]
    particulars: frozenset[str] = frozenset()
    vectors: Vectors | None = None  # a row for each of `phrases`
    material: Vectors | None = None  # a row for each passage on its topics
    identifiers: frozenset[str] = frozenset()  # that it coins, and the material does not use

    @cached_property
    def first_rows(self) -> list[int]:
        """Where each problem's rows start: its particulars, then each of its parts."""
        return [1 + int(row) for row in np.cumsum([0, *(1 + len(problem.parts) for problem in self.problems)])[:-1]]

    def phrases(self) -> list[str]:
        phrases = [self.title]
        for problem in self.problems:
            said = dict.fromkeys(content_words(problem.text))
            phrases.append(" ".join(word for word in said if term_of(word) in self.particulars) or "-")
            phrases += [part.text for part in problem.parts]
        return phrases

    def is_given_away_by(self, passage: str) -> bool:
        """Whether a passage repeats the work's own text, or works with its figures."""
        runs, figures = _runs(passage), [figure for figure in figures_in(passage) if not is_commonplace(figure)]
        for problem, runs_of_parts in zip(self.problems, self._runs_of_parts, strict=True):
            shared = sum(not problem.values.isdisjoint(figure) for figure in figures)
            if shared >= _FIGURES_OF_A_SOLUTION and problem.terms & terms_in(passage):
                return True
            if any(own and len(own & runs) >= _COPIED_SHARE * len(own) for own in runs_of_parts):
                return True
        return False

    @cached_property
    def _runs_of_parts(self) -> list[list[set[tuple[str, ...]]]]:
        return [[_runs(part.text) for part in problem.parts] for problem in self.problems]


class Background:
    """The passages of a course's material."""

    def __init__(self, passages: Sequence[str]) -> None:
        self._passages = [(passage, terms_in(passage)) for passage in passages if passage.strip()]
        counts = Counter(term for _, terms in self._passages for term in terms)
        self._rarity = {term: log(1 + len(passages) / count) for term, count in counts.items()}
        self.identifiers = identifiers_in("\n".join(passages))

    def around(self, work: Profile) -> list[str]:
        """The passages on its topics, those that most problems share first."""
        nearest = Counter(passage for problem in work.problems for passage, _ in self._nearest(problem))
        return [passage for passage, _ in nearest.most_common() if not work.is_given_away_by(passage)]

    def _nearest(self, problem: Problem) -> list[tuple[str, frozenset[str]]]:
        return heapq.nlargest(
            _PASSAGES_ON_A_TOPIC,
            self._passages,
            key=lambda passage: sum(self._rarity[term] for term in sorted(passage[1] & problem.terms)),
        )


def profile_of(title: str, texts: Sequence[str], background: Background, embedder: Embedder | None) -> Profile:
    bare = Profile(title, problems_in(texts))
    passages = background.around(bare)
    # Only material can tell the particulars from the subject's own words.
    terms = frozenset(term for problem in bare.problems for term in problem.terms if passages)
    coined = frozenset(name for problem in bare.problems for name in coined_in(problem))
    worded = replace(
        bare, particulars=terms - terms_in("\n".join(passages)), identifiers=coined - background.identifiers
    )
    if embedder is None:
        return worded
    material = embedder.embed(passages[:_PASSAGES_TO_EMBED]) if passages else None
    return replace(worded, vectors=embedder.embed(worded.phrases()), material=material)


def _runs(text: str) -> set[tuple[str, ...]]:
    found = words(text)
    return {tuple(found[start : start + _RUN]) for start in range(len(found) - _RUN + 1)}
