"""The named word lists in `words/`: phrases between commas, where a lone word ending in `*` takes any ending."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.text import words

_FOLDER = Path(__file__).with_name("words")

_SHORTEST_STEM = 3
_STRETCHED = re.compile(r"([^\W\d])\1{2,}", re.IGNORECASE)
_PICTOGRAPH = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")


class Mention(NamedTuple):
    name: str  # of the list
    start: int
    end: int


class Lexicon:
    def __init__(self, lists: dict[str, str]) -> None:
        self._phrases: dict[tuple[str, ...], list[str]] = {}  # holds the beginnings of phrases too, with no names
        self._stems: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by their first letters
        for name, entries in lists.items():
            for phrase in filter(None, (tuple(entry.split()) for entry in re.split(r"[,\n]", entries))):
                if phrase[0].endswith("*"):
                    self._stems[phrase[0][:_SHORTEST_STEM]].append((phrase[0].removesuffix("*"), name))
                    continue
                for length in range(1, len(phrase) + 1):
                    self._phrases.setdefault(phrase[:length], [])
                self._phrases[phrase].append(name)

    def mentions(self, tokens: Sequence[str]) -> Iterator[Mention]:
        for start, token in enumerate(tokens):
            for stem, name in self._stems.get(token[:_SHORTEST_STEM], ()):
                if token.startswith(stem):
                    yield Mention(name, start, start + 1)
            end = start + 1
            while end <= len(tokens) and (names := self._phrases.get(tuple(tokens[start:end]))) is not None:
                for name in names:
                    yield Mention(name, start, end)
                end += 1

    def names_by_position(self, tokens: Sequence[str]) -> list[set[str]]:
        """For each token, the lists that hold it or a phrase around it."""
        names: list[set[str]] = [set() for _ in tokens]
        for mention in self.mentions(tokens):
            for position in range(mention.start, mention.end):
                names[position].add(mention.name)
        return names


@cache
def lexicon(name: str) -> Lexicon:
    return Lexicon(_read(name))


def tokens_of(text: str) -> list[str]:
    """Folded words, with chat spellings and stretched letters made regular, and then the emoji."""
    found = words(_STRETCHED.sub(lambda run: run[1], text))
    return [_spellings().get(word, word) for word in found] + _PICTOGRAPH.findall(text)


@cache
def _spellings() -> dict[str, str]:
    return {variant: regular for regular, variants in _read("spellings").items() for variant in variants.split()}


def _read(name: str) -> dict[str, str]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
