"""What both formats of question bank come to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError

from domain.exercises import Answer, Exercise, choice
from domain.exercises.exercise import MAX_OPTIONS
from domain.exercises.quantities import read_quantity
from domain.vocabulary import Language
from knowledge.sections import Refused
from knowledge.terms import language_of

MAX_MEGABYTES = 20  # an XML export holds its pictures
MAX_QUESTIONS = 5000
MAX_CHARACTERS = 20_000  # of one text

_FAULTS_SHOWN = 10
_CONTEXT = re.compile(r"^(?:\$\w+\$(?:/|$))?(?:top(?:/|$))?")
_POINTS_AT_OTHERS = re.compile(r"\b(?:of the above|anteriores|[a-e]\)? (?:and|y) [a-e])\b", re.IGNORECASE)


class Unsupported(Exception):
    """A sound question that the tutor cannot ask. The message says why."""


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    explanation: str
    language: Language


@dataclass(frozen=True)
class Entry:
    category: str
    name: str
    question: Question


@dataclass
class Bank:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    category: str = ""

    def enter_category(self, path: str) -> None:
        self.category = _CONTEXT.sub("", " ".join(path.split()))

    def add(self, place: str, name: str, read: Callable[[], Question]) -> None:
        """`read` raises `Unsupported`, or `ValueError` for a question that is malformed."""
        label = f"{place} (“{name[:60]}”)" if name else place
        try:
            self.entries.append(Entry(self.category, name, read()))
        except Unsupported as reason:
            self.skipped.append(f"{label}: {reason}")
        except ValueError as fault:
            self.faults.append(f"{label}: {cause_of(fault)}")

    def checked(self) -> "Bank":
        if self.faults:
            more = len(self.faults) - _FAULTS_SHOWN
            listed = "; ".join([*self.faults[:_FAULTS_SHOWN], *[f"and {more} more"] * (more > 0)])
            raise Refused(f"is malformed, so none of it was imported. At {listed}")
        return self


def cause_of(fault: ValueError) -> str:
    return fault.errors()[0]["msg"].removeprefix("Value error, ") if isinstance(fault, ValidationError) else str(fault)


def check_count(questions: int) -> None:
    if questions > MAX_QUESTIONS:
        raise Refused(f"has more than {MAX_QUESTIONS} questions; export one category at a time")


def check_options(count: int) -> None:
    if count > MAX_OPTIONS:
        raise Unsupported(f"it has more than {MAX_OPTIONS} options")


def bank_choice(stem: str, answers: Sequence[Answer], *, multiple: bool, shuffle: bool = True) -> Exercise:
    check_options(len(answers))
    if len({answer.value for answer in answers}) < len(answers):
        raise Unsupported("it has the same option twice")
    needs_order = any(_POINTS_AT_OTHERS.search(answer.value) for answer in answers)
    return choice(stem, answers, multiple=multiple, shuffle=shuffle and not needs_order)


def language_of_question(stem: str, course_language: Language) -> Language:
    """Code is English in every course."""
    return language_of(" ".join(re.split("`+", stem)[::2]), course_language)


def number(text: str) -> float:
    """As Moodle writes it, or with a decimal comma where that can be read in only one way."""
    text = text.strip()
    if re.fullmatch(r"[-+]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,2})?", text):
        return float(text)
    quantity = read_quantity(text) if re.fullmatch(r"[-−]?[\d., ]+", text) else None
    if quantity is None:
        raise ValueError(f"“{text[:30]}” is not a number")
    if len(quantity.values) > 1:
        raise ValueError(f"“{text}” can be read in two ways; write it with a decimal point and no separators")
    return min(quantity.values)


def written(value: float) -> str:
    return f"{value:.15g}"
