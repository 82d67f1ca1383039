"""The words of a step's aids, and the extracts that stand in for a summary or an example without a model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from math import ceil

from agents import librarian
from agents.planner.reasons import WORDING, listed
from agents.teaching import Source
from domain.markdown import escape, paragraphs
from domain.practice import AidKind
from domain.prose import sentences
from domain.scaffolding import Scaffold
from domain.text import fold, words
from domain.vocabulary import Language
from inference.chat import estimate_tokens

KEY_POINTS = 6
FEWEST_WORDS = 6  # of a point
OPENING = 2  # sentences, among which a passage names its subject
SENTENCES_OF_A_POINT = 2

_ILLUSTRATES = re.compile(r"(?:for example|for instance|suppose|por ejemplo|supong\w+)\b")


def request_for(kind: AidKind, subject: str, language: Language) -> str:
    return WORDING.phrase(f"request_{kind}", language, about=listed([subject], language))


def step_gone(language: Language) -> list[str]:
    return [WORDING.phrase("step_gone", language)]


def self_check(subject: str, language: Language) -> list[str]:
    return [WORDING.phrase("no_check", language, about=escape(listed([subject], language)))]


def spread_over(sources: Sequence[Source], tokens: int) -> list[Source]:
    """As many as fit, from all over the step, so that a summary does not stop halfway."""
    total = sum(estimate_tokens(source.heading + source.text) for source in sources)
    return list(sources[:: ceil(total / max(1, tokens)) or 1])


def nearest_first(sources: Sequence[Source], subject: str) -> list[Source]:
    return sorted(sources, key=lambda each: (not _speaks_of(subject, each.heading), not _speaks_of(subject, each.text)))


def key_points(sources: Sequence[Source], *, is_short: bool) -> list[Source]:
    """A few passages from all over the step, each cut down to where it takes up its subject."""
    points = [point for source in sources if (point := _cut_down(source, 1 if is_short else SENTENCES_OF_A_POINT))]
    points = [point for point in points if not _ILLUSTRATES.match(fold(point.text))] or points
    if len(points) <= KEY_POINTS:
        return points or list(sources[:1])  # code or a table has no sentence to stand for it
    return [points[place * len(points) // KEY_POINTS] for place in range(KEY_POINTS)]


def from_extracts(
    kind: AidKind, subject: str, extracts: Sequence[Source], language: Language, *, has_example: bool
) -> list[str]:
    quoted = librarian.quotations(extracts)
    if kind is AidKind.SUMMARY:
        return [WORDING.phrase("key_points", language), *quoted]
    if kind is AidKind.EXAMPLE and has_example:
        return [WORDING.phrase("quoted_example", language), *quoted]
    return [WORDING.phrase(f"no_{kind}", language), *quoted, *librarian.task(Scaffold.HINTS, subject, language)]


def _cut_down(source: Source, most: int) -> Source | None:
    prose = next(filter(None, map(_prose_of, paragraphs([source.text]))), None)
    if prose is None:
        return None
    start = next((place for place, each in enumerate(prose[:OPENING]) if _speaks_of(source.heading, each)), 0)
    return replace(source, citation=replace(source.citation, excerpt=" ".join(prose[start : start + most])))


def _prose_of(paragraph: str) -> list[str]:
    """Its opening sentences, up to any that leads into a list or a formula."""
    if not paragraph[0].isalpha() and not paragraph.startswith(("**", "¿", "¡")):
        return []
    found = (sentence.strip() for sentence in sentences(paragraph))
    prose = list(takewhile(lambda sentence: sentence.rstrip('"”»)*').endswith((".", "!", "?")), found))
    return prose if len(words(" ".join(prose))) >= FEWEST_WORDS else []


def _speaks_of(subject: str, text: str) -> bool:
    """Allowing for a plural."""
    return " ".join(words(subject)).removesuffix("s") in " ".join(words(text))
