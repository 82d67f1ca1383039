"""Cutting work into the pieces that a student might ask about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.sentences import sentences
from knowledge.terms import words
from learners.graded.wording import figures_of, leaning_of, terms_in

WORDS_IN_A_PROBLEM = 160
_FEWEST_TERMS = 2
_TERMS_IN_AN_INSTRUCTION = 6

_LABEL = re.compile(
    r"^[#*>\s-]{0,8}(?:(?:question|exercise|problem|part|task|pregunta|ejercicio|problema|apartado|parte) "
    r"(\d{1,2}|[a-h])\b[.:)]?|\(?(\d{1,2}|[a-h])[.)](?= ))",
    re.IGNORECASE,
)
_HANDING_IN = re.compile(r"(?:submit|upload|hand (?:it )?in|due|deadline|entr[eé]ga|sube|fecha de)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    text: str
    terms: frozenset[str]


@dataclass(frozen=True)
class Problem:
    """A quiz's question, or a stretch of an assignment whose parts share a setting."""

    text: str
    plain: str  # its folded words
    terms: frozenset[str]
    values: frozenset[float]
    parts: list[Part]  # the whole, its paragraphs and its sentences
    recurring: frozenset[str]  # the terms of more than one sentence, which are its setting and not any one task
    leaning: int


def problems_in(texts: Sequence[str]) -> list[Problem]:
    return [_problem(stretch) for text in texts for stretch in _stretches(text)]


def task_labelled(texts: Sequence[str], label: str) -> str:
    """The paragraph numbered or lettered so, or nothing."""
    paragraphs = [paragraph for text in texts for paragraph in _paragraphs(text)]
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=False):
        if (found := _LABEL.match(paragraph)) and label == (found[1] or found[2]).lower():
            return paragraph[found.end() :].strip(" *") or following
    return ""


def _paragraphs(text: str) -> list[str]:
    """A line that was only wrapped goes with the one before."""
    found: list[list[str]] = [[]]
    for line in map(str.strip, text.splitlines()):
        if not line or _LABEL.match(line) or line.startswith(("- ", "* ")):
            found.append([])
        found[-1] += line.split()
    return [" ".join(paragraph) for paragraph in found if paragraph]


def _stretches(text: str) -> Iterator[list[list[str]]]:
    """Runs of paragraphs, each a list of its sentences, without those on how and when to hand the work in."""
    stretch: list[list[str]] = []
    length = 0
    for paragraph in _paragraphs(text):
        stretch.append([])
        for sentence in sentences(_LABEL.sub("", paragraph)):
            if not _is_instruction(sentence):
                stretch[-1].append(sentence)
                length += len(sentence.split())
            if length >= WORDS_IN_A_PROBLEM:
                yield stretch
                stretch, length = [[]], 0
    if length:
        yield stretch


def _is_instruction(sentence: str) -> bool:
    return bool(_HANDING_IN.match(sentence)) and len(terms_in(sentence)) <= _TERMS_IN_AN_INSTRUCTION


def _problem(stretch: list[list[str]]) -> Problem:
    paragraphs = [" ".join(paragraph) for paragraph in stretch if paragraph]
    text = " ".join(paragraphs)
    pieces = dict.fromkeys([text, *paragraphs, *(sentence for paragraph in stretch for sentence in paragraph)])
    parts = [Part(piece, terms_in(piece)) for piece in pieces]
    kept = [parts[0], *(part for part in parts[1:] if len(part.terms) >= _FEWEST_TERMS)]
    counts = Counter(term for paragraph in stretch for sentence in paragraph for term in terms_in(sentence))
    recurring = frozenset(term for term, count in counts.items() if count > 1)
    values = frozenset[float]().union(*figures_of(text))
    return Problem(text, " ".join(words(text)), parts[0].terms, values, kept, recurring, leaning_of(text))
