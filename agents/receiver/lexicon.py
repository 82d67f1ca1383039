"""The named word lists in `words/`: phrases between commas, where a lone word ending in `*` takes any ending."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from domain.text import words

WORDS_FOLDER = Path(__file__).with_name("words")

_LONGEST_PHRASE = 6
_LONGEST_STEM = 14
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_PICTOGRAPH = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")


@dataclass(frozen=True)
class Mention:
    name: str  # of the list
    start: int
    end: int


class Lexicon:
    def __init__(self, lists: dict[str, str]) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        for name, phrases in lists.items():
            for phrase in re.split(r"[,\n]", phrases):
                if phrase.strip():
                    self._names[phrase.strip()].append(name)

    def mentions(self, tokens: Sequence[str]) -> Iterator[Mention]:
        for start, token in enumerate(tokens):
            for length in range(3, min(len(token), _LONGEST_STEM) + 1):
                for name in self._names.get(f"{token[:length]}*", ()):
                    yield Mention(name, start, start + 1)
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(tokens)) + 1):
                for name in self._names.get(" ".join(tokens[start:end]), ()):
                    yield Mention(name, start, end)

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
    found = (_STRETCHED.sub(r"\1", word) for word in words(text))
    return [_spellings().get(word, word) for word in found] + _PICTOGRAPH.findall(text)


@cache
def _spellings() -> dict[str, str]:
    return {variant: regular for regular, variants in _read("spellings").items() for variant in variants.split()}


def _read(name: str) -> dict[str, str]:
    return tomllib.loads((WORDS_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
