"""A practice question with its key, a student's response to it, and the mark."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum
from string import ascii_lowercase
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from domain.vocabulary import Language

ANYTHING = "*"
MAX_OPTIONS = len(ascii_lowercase)
FULL_CREDIT = 0.999  # Moodle writes a third as 33.33333%

_TRUE_AND_FALSE = {Language.ENGLISH: ("True", "False"), Language.SPANISH: ("Verdadero", "Falso")}


class Kind(StrEnum):
    CHOICE = "choice"
    TRUE_FALSE = "true_false"
    SHORT = "short"
    NUMERICAL = "numerical"
    MATCHING = "matching"


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Option(_Value):
    id: str
    text: str  # Markdown

    @classmethod
    def of(cls, text: str, context: str) -> Self:
        """The id follows from what the student sees anyway, so it tells nothing about the key."""
        return cls(id=hashlib.sha256(f"{context}\n{text}".encode()).hexdigest()[:10], text=text)


class Answer(_Value):
    """One line of the key: an answer that the author foresaw, right or wrong."""

    value: str  # an option's id, a text in which * stands for anything, or a number
    credit: float = 1
    feedback: str = ""
    tolerance: float = 0


class Exercise(_Value):
    """Only `kind`, `stem`, `options`, `prompts` and `multiple` may be shown before the answer."""

    kind: Kind
    stem: str  # Markdown
    options: list[Option] = []  # for true or false, true comes first
    prompts: list[Option] = []
    multiple: bool = False

    answers: list[Answer] = []
    pairs: dict[str, str] = {}  # the right option for each prompt
    case_sensitive: bool = False
    units: dict[str, float] = {}  # how many of each make one of the key's
    unit_penalty: float = 0  # the share of the credit that a missing or unknown unit costs

    @property
    def labels(self) -> dict[str, str]:
        """By id: letters for the options and numbers for the prompts."""
        letters = {option.id: letter for option, letter in zip(self.options, ascii_lowercase, strict=False)}
        return letters | {prompt.id: str(number) for number, prompt in enumerate(self.prompts, 1)}

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if fault := self._fault_in_wording() or self._fault_in_key():
            raise ValueError(fault)
        return self

    def _fault_in_wording(self) -> str | None:
        if not self.stem.strip():
            return "it has no text"
        if self.kind in (Kind.SHORT, Kind.NUMERICAL):
            return None
        if not 2 <= len(self.options) <= MAX_OPTIONS:
            return f"it needs from 2 to {MAX_OPTIONS} options"
        shown = [*self.options, *self.prompts]
        if not all(option.text.strip() for option in shown):
            return "one of its options is empty"
        return "it has the same option twice" if len({option.id for option in shown}) < len(shown) else None

    def _fault_in_key(self) -> str | None:
        if self.kind is Kind.MATCHING:
            is_paired = len(self.prompts) >= 2 and set(self.pairs) == {prompt.id for prompt in self.prompts}
            return None if is_paired else "it needs at least two pairs"
        credits = [answer.credit for answer in self.answers]
        if any(abs(credit) > 1 for credit in credits):
            return "an answer is worth more than 100%"
        if not all(answer.value.strip() for answer in self.answers):
            return "one of its answers is empty"
        if self.multiple:
            total = sum(credit for credit in credits if credit > 0)
            return None if abs(total - 1) <= 1 - FULL_CREDIT else f"its right answers add up to {total:.0%}, not 100%"
        return None if max(credits, default=0) >= FULL_CREDIT else "none of its answers is marked as fully right"


class Response(_Value):
    options: list[str] = []
    text: str = ""
    pairs: dict[str, str] = {}


class Marking(_Value):
    score: float
    correct: bool
    feedback: str  # Markdown: what the author wrote for this very response
    right_answer: str  # Markdown


def choice(stem: str, answers: Sequence[Answer], *, multiple: bool = False, shuffle: bool = True) -> Exercise:
    """The answers' values are the options' texts."""
    options = [Option.of(answer.value, stem) for answer in answers]
    key = [answer.model_copy(update={"value": option.id}) for answer, option in zip(answers, options, strict=True)]
    shown = _shuffled(options) if shuffle else options
    return Exercise(kind=Kind.CHOICE, stem=stem, options=shown, multiple=multiple, answers=key)


def true_false(stem: str, is_true: bool, language: Language, *, if_wrong: str = "", if_right: str = "") -> Exercise:
    options = [Option.of(text, stem) for text in _TRUE_AND_FALSE[language]]
    right, wrong = options if is_true else reversed(options)
    key = [Answer(value=right.id, feedback=if_right), Answer(value=wrong.id, credit=0, feedback=if_wrong)]
    return Exercise(kind=Kind.TRUE_FALSE, stem=stem, options=options, answers=key)


def matching(stem: str, pairs: Sequence[tuple[str, str]]) -> Exercise:
    """Prompts may share an option, and an option with an empty prompt is only a distractor."""
    options = {text: Option.of(text, stem) for _, text in pairs}
    prompts = [(Option.of(prompt, f"{stem}\nprompt"), options[text]) for prompt, text in pairs if prompt]
    return Exercise(
        kind=Kind.MATCHING,
        stem=stem,
        options=_shuffled(list(options.values())),
        prompts=[prompt for prompt, _ in prompts],
        pairs={prompt.id: option.id for prompt, option in prompts},
    )


def _shuffled(options: Sequence[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.id)
