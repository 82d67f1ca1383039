"""Telling an answer from the words around it."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from domain.text import fold, words

WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
BLANK = re.compile(r"\.\.\.|…|_{3,}")
LONGEST_ANSWER = 600  # characters
FRAMING = frozenset([*WORDS["framing"], *WORDS["articles"]])

_PUNCTUATION = ".,;:!?¿¡…"
_QUOTES = "\"'`“”‘’«»"
_LONGEST_HEDGE = 5  # words
_REASON = re.compile(rf"[,;]? (?:{'|'.join(WORDS['reasons'])}) ", re.IGNORECASE)


def cores(message: str) -> Iterator[str]:
    """The message, then with less and less around its answer: "I think it's b, because…" ends with "b"."""
    text = " ".join(message.split())
    yield text
    tokens = _REASON.split(text, maxsplit=1)[0].split()
    while tokens:
        yield " ".join(tokens)
        yield from _without_punctuation(" ".join(tokens))
        tokens = _without_hedge(tokens)


def core(message: str) -> str:
    return list(cores(message))[-1]


def _without_punctuation(text: str) -> Iterator[str]:
    """Step by step, as the answer may itself be a sign such as != or end with one."""
    opened = text.lstrip("¿¡")
    for bare in (opened[:-1] if opened.endswith(tuple(_PUNCTUATION)) else opened, opened.rstrip(_PUNCTUATION + " ")):
        if bare:
            yield bare
    if (unquoted := bare.strip(_QUOTES + " ").rstrip(_PUNCTUATION)) and bare[0] in _QUOTES:
        yield unquoted


def _without_hedge(tokens: list[str]) -> list[str]:
    def phrase(part: list[str]) -> str:
        return " ".join(fold(token).strip(_PUNCTUATION) for token in part)

    sizes = range(min(_LONGEST_HEDGE, len(tokens) - 1), 0, -1)
    for size in sizes:
        if phrase(tokens[:size]) in WORDS["openers"]:
            return tokens[size:]
    for size in sizes:
        if phrase(tokens[-size:]) in WORDS["closers"]:
            return tokens[:-size]
    return []


def without_article(text: str) -> str:
    first, _, rest = text.partition(" ")
    return rest if rest and fold(first) in WORDS["articles"] else text


def plain(markdown: str) -> str:
    """As a student would type it."""
    return re.sub(r"\\([^\w\s]|_)|`|\*\*(?=\w)|(?<=\w)\*\*", lambda found: found[1] or "", markdown)


def has_any(kind: str, text: str) -> bool:
    """Whether it has a word of that list."""
    return not set(words(text)).isdisjoint(WORDS[kind])


def asks_for_something(text: str) -> bool:
    padded = f" {' '.join(words(text))} "
    return padded.startswith(tuple(f" {start} " for start in WORDS["request_starts"])) or mentions_request(text)


def mentions_request(text: str) -> bool:
    padded = f" {' '.join(words(text))} "
    return any(f" {phrase} " in padded for phrase in WORDS["request_phrases"])
