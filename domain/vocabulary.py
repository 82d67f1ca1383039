"""The closed sets of values that describe a turn."""

from enum import StrEnum


class Language(StrEnum):
    ENGLISH = "en"
    SPANISH = "es"

    @classmethod
    def from_code(cls, code: str, default: "Language") -> "Language":
        """Read a code such as `es`, `ES-mx` or Moodle's `es_co`; an unknown one gives `default`."""
        try:
            return cls(code.strip().lower().replace("_", "-").partition("-")[0])
        except ValueError:
            return default


class Intent(StrEnum):
    CONCEPTUAL = "conceptual"
    PROCEDURAL = "procedural"
    REVIEW = "review"
    MOTIVATIONAL = "motivational"
    ADMINISTRATIVE = "administrative"
    SOCIAL = "social"
    FOLLOWUP = "followup"
    PRACTICE = "practice"
    PLAN = "plan"


class Level(StrEnum):
    BASIC = "basic"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"


class Sentiment(StrEnum):
    NEGATIVE = "negative"
    NEUTRAL = "neutral"
    POSITIVE = "positive"


class Basis(StrEnum):
    """Why a strategy was chosen."""

    RULE = "rule"
    TEACHER = "teacher"
    POLICY = "policy"
    TRIAL = "trial"
    CONTROL = "control"
    HEURISTIC = "heuristic"
    MODEL = "model"
    FALLBACK = "fallback"


def choices(values: type[StrEnum]) -> list[tuple[str, str]]:
    """The values as the choices of a model or form field."""
    return [(value.value, value.value.replace("_", " ")) for value in values]
