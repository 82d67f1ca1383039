"""What questions are written from, and what a writer gives back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.bloom import Bloom
from domain.exercises.exercise import Exercise
from domain.vocabulary import Language

_FORMULA = r"\$\$[^$]+\$\$|\\\((?:[^\\]|\\[^()])++\\\)|\\\[(?:[^\\]|\\[^\[\]])++\\\]"
_MARKUP = r"(?P<sign>[\\`*_\[\]<>#|~&]|^[-+](?!\S))"
_IN_TEXT = re.compile(rf"{_FORMULA}|_{{3,}}|{_MARKUP}")
_IN_PASSAGE = re.compile(rf"`[^`\n]+`|{_IN_TEXT.pattern}")


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str
    language: Language
    passage_id: int
    term_stems: frozenset[str]
    meaning_stems: frozenset[str]
    aliases: Sequence[str] = ()


@dataclass(frozen=True)
class Draft:
    name: str
    exercise: Exercise
    explanation: str = ""
    bloom: Bloom = Bloom.REMEMBER
    rivals: Sequence[Definition] = ()  # the other definitions that it shows


@dataclass(frozen=True)
class ProposedQuestion:
    question: str
    right: str
    wrong: Sequence[str]
    quote: str


DefinitionWriter = Callable[[Definition, Sequence[Definition]], list[Draft]]  # given its rivals, likeliest first
PassageWriter = Callable[[str, Language], list[ProposedQuestion]]


def as_markdown(text: str, *, keep_code: bool = False) -> str:
    """Shows as typed, apart from its formulas."""
    pattern = _IN_PASSAGE if keep_code else _IN_TEXT
    return pattern.sub(lambda found: f"\\{found[0]}" if found["sign"] else found[0], text)
