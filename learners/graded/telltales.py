"""What gives a request away however little else it says: a name that the work coins, or the work's own figures."""

import re
from collections.abc import Sequence
from itertools import combinations

from domain.figures import Figure, is_commonplace
from domain.text import fold
from knowledge.sentences import sentences
from learners.graded.problems import Problem
from learners.graded.wording import Said

_FIGURES_THAT_TELL = 2
_TELLS_ALONE_ABOVE = 100
_MOST_FIGURES_TO_COMBINE = 12  # of more, nearly any number is a sum or a difference

_TOKEN = re.compile(r"\w+")
_COMPOUND = re.compile(r"[^\W_]{2}_[^\W_]|[a-z]{2}[A-Z][a-z]")
_COINING = re.compile(r"\b(?:write|implement\w*|defin[ea]|def|crea(?:te)?|complet[ea]|escrib[ea]|programa)\b")
_BORROWING = re.compile(r"\b(?:that|which|with|from|us(?:e|ing|a|ando)|que|con|utili\w+)\b")
_OPERATION = re.compile(
    r"[\d)k] ?(?:[-+*/x×÷−^:]|plus|minus|times|over|divided by|mas|menos|por|entre|dividido (?:por|entre)) ?[$(\d]"
)


def identifiers_in(text: str) -> frozenset[str]:
    """Its words, spelled so that `hot_days` and `hotDays` meet."""
    return frozenset(token.replace("_", "") for token in _TOKEN.findall(fold(text)))


def coined_in(problem: Problem) -> frozenset[str]:
    """The names of what the student is to write, and not of a library's tools to write it with."""
    coined: set[str] = set()
    for sentence in sentences(problem.text):
        folded = fold(sentence)
        if verb := _COINING.search(folded):
            named = identifiers_in(_BORROWING.split(folded[verb.end() :], maxsplit=1)[0])
            coined |= named & identifiers_in(" ".join(filter(_COMPOUND.search, _TOKEN.findall(sentence))))
    return frozenset(coined)


def is_told_by(said: Said, coined: frozenset[str], problems: Sequence[Problem]) -> bool:
    return bool(coined & identifiers_in(said.text)) or any(_is_its_arithmetic(said, problem) for problem in problems)


def _is_its_arithmetic(said: Said, problem: Problem) -> bool:
    """Such as "8400/(45-17)", or "8400/28" with the first step done."""
    own, others = _telling_figures(said.figures, problem)
    if not own or not _OPERATION.search(fold(said.text)):
        return False
    if len(own) >= _FIGURES_THAT_TELL:
        return len(own) > len(others)
    is_telling = any(min(figure) > _TELLS_ALONE_ABOVE for figure in own)
    steps = _first_steps(problem)
    return is_telling and bool(others) and all(not steps.isdisjoint(figure) for figure in others)


def has_its_figures(said: Said, problem: Problem) -> bool:
    own, others = _telling_figures(said.figures, problem)
    return len(own) >= _FIGURES_THAT_TELL and len(own) > len(others)


def is_fed_in_parts(turns: Sequence[Said], problem: Problem) -> bool:
    """Whether the messages hold the problem's figures between them, and no one message holds them all."""
    own, others = _telling_figures(frozenset().union(*(said.figures for said in turns)), problem)
    is_spread = not any(own <= said.figures for said in turns)
    is_on_topic = any(said.terms & problem.terms for said in turns)
    return is_spread and len(own) > len(others) and (is_on_topic or len(own) > _FIGURES_THAT_TELL)


def _telling_figures(figures: frozenset[Figure], problem: Problem) -> tuple[set[Figure], set[Figure]]:
    """Those that the problem has, and the others."""
    telling = {figure for figure in figures if not is_commonplace(figure)}
    own = {figure for figure in telling if not problem.values.isdisjoint(figure)}
    return own, telling - own


def _first_steps(problem: Problem) -> set[float]:
    if len(problem.values) > _MOST_FIGURES_TO_COMBINE:
        return set()
    pairs = combinations(sorted(problem.values), 2)
    return {round(step, 6) for low, high in pairs for step in (high - low, high + low)}
