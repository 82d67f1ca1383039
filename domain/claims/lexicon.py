"""The words of `words.toml`, looked up in either language."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import Stemmer

_TABLES = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


class Entry(NamedTuple):
    role: str  # a key of [roles], or "term", "verb" or "adjective"
    concept: str = ""
    is_opposite: bool = False


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Through both stemmers, since a clause is often too short to tell its language."""
    # A stemmer may not be shared between threads, and without its cache it costs nothing to make.
    return str(Stemmer.Stemmer("spanish", 0).stemWord(Stemmer.Stemmer("english", 0).stemWord(word)))


def _phrases(listed: str) -> list[tuple[str, ...]]:
    return [tuple(phrase.split()) for phrase in listed.split(",")]


def _inflected() -> Iterator[tuple[str, Entry]]:
    yield _TABLES["light"]["words"], Entry("light")
    for table in ("aspects", "synonyms"):
        yield from ((listed, Entry("term", concept)) for concept, listed in _TABLES[table].items())
    for role in ("verb", "adjective"):
        for concept, (listed, opposites) in _TABLES[f"opposite_{role}s"].items():
            yield listed, Entry(role, concept)
            yield opposites, Entry(role, concept, is_opposite=True)


_WRITTEN = {phrase: entry for listed, entry in _inflected() for phrase in _phrases(listed)}
_BY_STEMS = {tuple(map(stem, phrase)): entry for phrase, entry in _WRITTEN.items()}
# Stemming would make a presentation of every "present".
_WRITTEN |= {
    (*phrase[:-1], phrase[-1] + plural): Entry("term", concept)
    for concept, listed in (_TABLES["events"] | _TABLES["series"]).items()
    for phrase in _phrases(listed)
    for plural in ("", "s", "es")
}
_WRITTEN |= {phrase: Entry(role) for role, listed in _TABLES["roles"].items() for phrase in _phrases(listed)}
# How many words the longest phrase that starts with each stem has.
_REACH = {stem(phrase[0]): len(phrase) for phrase in sorted(_WRITTEN, key=len)}


def look_up(words: Sequence[str], start: int) -> tuple[Entry, int]:
    """The meaning of the longest known phrase at `start`, and its length. Any other word is a term."""
    first = stem(words[start])
    for length in range(min(_REACH.get(first, 0), len(words) - start), 0, -1):
        phrase = tuple(words[start : start + length])
        if entry := _WRITTEN.get(phrase) or _BY_STEMS.get(tuple(map(stem, phrase))):
            return entry, length
    return Entry("term", first), 1


def _concepts(name: str) -> frozenset[str]:
    return frozenset(look_up(phrase, 0)[0].concept for phrase in _phrases(_TABLES["classes"][name]))


SERIES = frozenset(_TABLES["series"])
ACTIVITIES = SERIES | frozenset(_TABLES["events"])
ASPECTS = frozenset(_TABLES["aspects"])
NARROWING = _concepts("narrowing")
MILD = _concepts("mild")
NUMBERED = _concepts("numbered") | ACTIVITIES
