"""How one path is to be planned."""

from dataclasses import dataclass, field

from domain.paths import Constraints, Groundwork
from domain.vocabulary import Language
from inference.models import has_chat_endpoint

STUDENTS_WAIT = 40  # seconds at most


@dataclass(frozen=True)
class Options:
    """The defaults use whatever chat model there is, and wait for it. The evaluation varies them."""

    constraints: Constraints = field(default_factory=Constraints)
    analytics: bool = True
    reflection: bool = True  # without it, a model's plan is neither revised nor repaired
    single_call: bool = False  # the baseline: the model's answer, less any resource that does not exist
    use_model: bool = True
    seconds: float | None = None

    @classmethod
    def for_students(cls) -> "Options":
        """The built-in model would take minutes over a path, and hold up every other student's answer."""
        return cls(use_model=has_chat_endpoint(), seconds=STUDENTS_WAIT)


@dataclass(frozen=True)
class Commission:
    groundwork: Groundwork
    language: Language
    options: Options = field(default_factory=Options.for_students)
