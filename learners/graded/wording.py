"""Reading a text for comparison, alike in English and Spanish."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from domain.figures import Figure, figures_in
from knowledge.terms import STOP_WORDS, words

_TERM_LENGTH = 5

_BOOK = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
_EMPTY_WORDS = frozenset(_BOOK["filler"].split()).union(*STOP_WORDS.values())
_CUES = {name: re.compile(rf"\b(?:{'|'.join(phrases)})\b") for name, phrases in _BOOK["cues"].items()}
NAMES_OF_WORK: dict[str, str] = _BOOK["names"]

_SPELLINGS = {"ph": "f", "th": "t", "ch": "c", "qu": "c", "k": "c", "y": "i", "z": "c", "v": "b", "tion": "cion"}
_SPELLING = re.compile("|".join(_SPELLINGS))
_DOUBLED = re.compile(r"(\w)\1")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|[aeo]?s|[aeo])$")


@dataclass(frozen=True)
class Said:
    plain: str  # its folded words
    terms: frozenset[str]
    figures: frozenset[Figure]

    @classmethod
    def of(cls, text: str) -> "Said":
        return cls(" ".join(words(text)), terms_in(text), frozenset(figures_in(text)))

    def has(self, cue: str) -> bool:
        return bool(_CUES[cue].search(self.plain))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if len(word) > 1 and word.isalpha() and word not in _EMPTY_WORDS]


def terms_in(text: str) -> frozenset[str]:
    return frozenset(map(term_of, content_words(text)))


@lru_cache(maxsize=50_000)
def term_of(word: str) -> str:
    """So rough that inflections, cognates and many misspellings meet: "phosphates" and "fosfato" give "fosfa"."""
    stem = _SPELLING.sub(lambda letters: _SPELLINGS[letters[0]], _ENDING.sub("", word))
    return _DOUBLED.sub(r"\1", stem)[:_TERM_LENGTH]
