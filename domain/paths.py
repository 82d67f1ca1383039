"""A learning path, and the plain facts that it is planned from."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from domain.preferences import Preferences

MOST_CANDIDATES = 20
MOST_STEPS = 10
MOST_MINUTES = 6000  # that a student can say they have
LONGEST_GOAL = 200  # characters


class Difficulty(NamedTuple):
    """Compared in this order, and the same for every student."""

    depth: int  # the longest chain of prerequisites below it
    bloom: int


class Format(StrEnum):
    TEXT = "text"
    SLIDES = "slides"
    VIDEO = "video"
    CODE = "code"


@dataclass(frozen=True)
class Resource:
    """A piece of the course's material that a student can open."""

    key: str  # stays the same when the material is indexed again
    document_id: int
    module_id: int | None  # in Moodle
    passage_ids: tuple[int, ...]  # in reading order
    title: str
    format: Format
    concept_ids: tuple[int, ...]  # that it teaches, the main one first
    minutes: float  # that students usually spend on it
    difficulty: Difficulty
    position: int  # in the course
    lengths: tuple[int, ...] = ()  # of its passages, in words; empty if they count alike
    breaks: tuple[int, ...] = ()  # the places among its passages where a heading opens
    in_passing: frozenset[int] = frozenset()  # prerequisites that it gives itself, as the course explains them later

    @property
    def covered(self) -> frozenset[int]:
        return self.in_passing.union(self.concept_ids)


class Why(StrEnum):
    GOAL = "goal"
    WEAK = "weak"
    PREREQUISITE = "prerequisite"
    ERRORS = "errors"
    DEADLINE = "deadline"
    SKIPPED = "skipped"
    LINKED = "linked"  # on a path through the graph between weak concepts
    FORMAT = "format"
    NEXT = "next"  # not yet studied, and next in the course
    REVIEW = "review"  # finished, and brought back by a wrong answer


@dataclass(frozen=True)
class Cause:
    why: Why
    about: str = ""  # the name of the concept or activity


@dataclass(frozen=True)
class Candidate:
    resource: Resource
    causes: tuple[Cause, ...]  # the strongest first; none for a review of what was read but not yet shown
    gain: float  # expected, in mastery summed over its concepts, each weighed by how much it matters now
    gains: tuple[tuple[int, float], ...] = ()  # the parts of the gain that belong to one concept
    is_essential: bool = False  # the one on the goal or the weakest concept, or else the next in the course


class Grasp(StrEnum):
    MASTERED = "mastered"
    DEVELOPING = "developing"
    WEAK = "weak"
    NOT_STUDIED = "not_studied"


@dataclass(frozen=True)
class ConceptState:
    id: int
    name: str
    core: bool
    prerequisites: tuple[int, ...]
    grasp: Grasp
    mastery: float | None = None
    failures_in_a_row: int = 0
    has_recurring_errors: bool = False


@dataclass(frozen=True)
class Learner:
    """One student, with nothing that names them."""

    concepts: dict[int, ConceptState]  # that they may see, in course order
    usual_minutes: float | None = None  # on a resource; None until there is enough activity
    forum_minutes: float = 0  # a day
    studied: frozenset[str] = frozenset()  # keys of resources
    preferences: Preferences = field(default_factory=Preferences)
    favourite_format: Format | None = None

    @property
    def load(self) -> float | None:
        """The minutes that they are used to giving at a sitting."""
        return None if self.usual_minutes is None else self.usual_minutes + self.forum_minutes

    @property
    def has_mastered_all(self) -> bool:
        """Minor terms count only once they have been practised."""
        tracked = (concept for concept in self.concepts.values() if concept.core or concept.mastery is not None)
        return {concept.grasp for concept in tracked} == {Grasp.MASTERED}


@dataclass(frozen=True)
class Wish:
    goal: str = ""  # in the student's words
    minutes: int | None = None


@dataclass(frozen=True)
class Groundwork:
    """All that is fixed before planning."""

    learner: Learner
    wish: Wish
    candidates: tuple[Candidate, ...]  # the best first
    goal_is_covered: bool = True  # false if the material has nothing on the goal


@dataclass(frozen=True)
class Diagnosis:
    """Concepts by id, so that their names pass the access gate again whenever they are shown."""

    mastered: tuple[int, ...] = ()
    weak: tuple[int, ...] = ()
    not_studied: tuple[int, ...] = ()
    preferences: str = ""
    summary: str = ""


@dataclass(frozen=True)
class PlannedStep:
    candidate: Candidate
    passage_ids: tuple[int, ...]  # of this part
    minutes: float
    part: int = 1
    parts: int = 1  # more than one where a long resource is split
    reason: str = ""


@dataclass(frozen=True)
class Plan:
    steps: tuple[PlannedStep, ...] = ()
    reason: str = ""
    by_model: bool = False


@dataclass(frozen=True)
class Constraints:
    """The evaluation switches them off to measure what each is worth."""

    load: bool = True
    proximal: bool = True  # prerequisites first, and difficulty rising
