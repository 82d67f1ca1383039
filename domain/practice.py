"""What a turn holds of practice: the controls that came with its message, and what its reply reports or offers."""

from enum import StrEnum
from uuid import UUID

from pydantic import BaseModel


class GivenAnswer(BaseModel, frozen=True):
    exercise: UUID
    options: tuple[str, ...] = ()
    text: str = ""
    pairs: dict[str, str] = {}
    skip: bool = False


class Wish(BaseModel, frozen=True):
    concept: int | None = None


class PathWish(BaseModel, frozen=True):
    goal: str = ""
    minutes: int | None = None


class AidKind(StrEnum):
    SUMMARY = "summary"
    EXAMPLE = "example"
    EXERCISE = "exercise"
    CHECK = "check"


class Aid(BaseModel, frozen=True):
    """Help with one step of the student's path."""

    step: int
    kind: AidKind


class Controls(BaseModel, frozen=True):
    answer: GivenAnswer | None = None
    practise: Wish | None = None
    plan: PathWish | None = None
    aid: Aid | None = None


class Named(BaseModel, frozen=True):
    """A concept."""

    id: int
    name: str


class Line(BaseModel, frozen=True):
    """An option, or a prompt to be matched with one."""

    id: str
    label: str
    text: str


class Card(BaseModel, frozen=True):
    """All that a student may see of a question before answering it. Texts are Markdown."""

    kind: str
    concept: Named | None
    stem: str
    options: list[Line]
    prompts: list[Line]
    multiple: bool
    hint: str


class Result(BaseModel, frozen=True):
    exercise: UUID
    correct: bool
    score: float
    concept: Named | None
    mastery_before: float | None
    mastery: float | None


class Scope(BaseModel, frozen=True):
    """What is being practised: the items of these concepts and passages or, with neither, the whole course."""

    concepts: tuple[int, ...] = ()
    passages: tuple[int, ...] = ()

    @classmethod
    def of(cls, concept: int | None) -> "Scope":
        return cls() if concept is None else cls(concepts=(concept,))

    @property
    def sole_concept(self) -> int | None:
        return self.concepts[0] if len(self.concepts) == 1 and not self.passages else None

    def holds(self, concept: int | None, passage: int | None) -> bool:
        return not (self.concepts or self.passages) or concept in self.concepts or passage in self.passages


class OfferKind(StrEnum):
    CHECK = "check"  # of an explanation
    ANOTHER = "another"
    PREREQUISITE = "prerequisite"


class Offer(BaseModel, frozen=True):
    kind: OfferKind
    concept: Named | None = None
    scope: Scope = Scope()


class Practice(BaseModel, frozen=True):
    exercise: UUID | None = None  # the one that the turn posed, or dealt with
    card: Card | None = None  # of the one that it posed
    ending: str = ""  # the reply's last part, which poses the question or invites a check
    result: Result | None = None
    offer: Offer | None = None


def dump(value: Controls | Practice) -> str:
    return "" if value == type(value)() else value.model_dump_json(exclude_defaults=True)


def load_controls(stored: str) -> Controls:
    return Controls.model_validate_json(stored or "{}")


def load_practice(stored: str) -> Practice:
    return Practice.model_validate_json(stored or "{}")
