"""Reading a text for comparison, alike in English and Spanish."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from domain.figures import Figure, figures_in
from domain.vocabulary import Language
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
_RUN_OF_NUMBERS = re.compile(r"\b\d{1,15}(?:,\d{1,15}){2,}")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")


@dataclass(frozen=True)
class Said:
    text: str
    leaning: int
    plain: str  # its folded words
    terms: frozenset[str]
    figures: frozenset[Figure]

    @classmethod
    def of(cls, text: str) -> "Said":
        return cls(text, leaning_of(text), " ".join(words(text)), terms_in(text), figures_of(text))

    def has(self, cue: str) -> bool:
        return bool(_CUES[cue].search(self.plain))


def leaning_of(text: str) -> int:
    """Positive for English and negative for Spanish, by its small words. 0 if they do not tell."""
    return sum((word in STOP_WORDS[Language.ENGLISH]) - (word in STOP_WORDS[Language.SPANISH]) for word in words(text))


def figures_of(text: str) -> frozenset[Figure]:
    """Also those of a list typed without spaces, such as "[18,21,25]", which is no one number."""
    spaced = _RUN_OF_NUMBERS.sub(
        lambda run: run[0] if _THOUSANDS.fullmatch(run[0]) else run[0].replace(",", ", "), text
    )
    return frozenset(figures_in(spaced))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if len(word) > 1 and word.isalpha() and word not in _EMPTY_WORDS]


def terms_in(text: str) -> frozenset[str]:
    return frozenset(map(term_of, content_words(text)))


@lru_cache(maxsize=50_000)
def term_of(word: str) -> str:
    """So rough that inflections, cognates and many misspellings meet: "phosphates" and "fosfato" give "fosfa"."""
    stem = _SPELLING.sub(lambda letters: _SPELLINGS[letters[0]], _ENDING.sub("", word))
    return _DOUBLED.sub(r"\1", stem)[:_TERM_LENGTH]
