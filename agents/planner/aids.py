"""The words of a step's aids, and the extracts that stand in for a summary or an example without a model."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from agents import librarian
from agents.planner.reasons import WORDING, listed
from agents.teaching import Source
from domain.markdown import escape
from domain.practice import AidKind
from domain.prose import sentences
from domain.scaffolding import Scaffold
from domain.text import words
from domain.vocabulary import Language
from inference.chat import estimate_tokens

KEY_POINTS = 5
FEWEST_WORDS = 6  # of a sentence that can stand alone
SENTENCES_OF_A_POINT = 2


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
    return sorted(sources, key=lambda source: not _speaks_of(subject, f"{source.heading} {source.text}"))


def key_points(sources: Sequence[Source], subject: str, *, is_short: bool) -> list[Source]:
    """Each of a few passages, cut down to where it first speaks of its subject."""
    chosen = sources[:: ceil(len(sources) / KEY_POINTS) or 1]
    return [_cut_down(source, subject, 1 if is_short else SENTENCES_OF_A_POINT) for source in chosen]


def lead_and_task(kind: AidKind, subject: str, language: Language, *, has_example: bool) -> tuple[str, list[str]]:
    """What stands before the extracts, and after them."""
    if kind is AidKind.SUMMARY:
        return WORDING.phrase("key_points", language), []
    if kind is AidKind.EXAMPLE and has_example:
        return WORDING.phrase("quoted_example", language), []
    return WORDING.phrase(f"no_{kind}", language), librarian.task(Scaffold.HINTS, subject, language)


def _cut_down(source: Source, subject: str, most: int) -> Source:
    """A passage of code, a table or a list has no sentence to stand for it, and stays whole."""
    openings = [found for line in source.text.split("\n\n") if (found := _prose_of(line))]
    runs = [found[place : place + most] for found in openings for place in range(len(found))]
    whole = [run for run in runs if len(words(run[0])) >= FEWEST_WORDS]
    best = next((run for run in whole if _speaks_of(source.heading or subject, run[0])), next(iter(whole), None))
    if best is None or "```" in source.text:
        return source
    return replace(source, citation=replace(source.citation, excerpt=" ".join(best)))


def _prose_of(paragraph: str) -> list[str]:
    found = (sentence.strip() for sentence in sentences(paragraph))
    return [sentence for sentence in found if sentence.rstrip('"”»)*').endswith((".", "!")) and sentence[0] != "|"]


def _speaks_of(subject: str, text: str) -> bool:
    return " ".join(words(subject)) in " ".join(words(text))
