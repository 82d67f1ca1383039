"""The closed sets of values that describe a turn."""

from enum import StrEnum


class Language(StrEnum):
    ENGLISH = "en"
    SPANISH = "es"

    @staticmethod
    def base_code(code: str) -> str:
        """`ES-mx` and Moodle's `es_co` both give `es`."""
        return code.strip().lower().replace("_", "-").partition("-")[0]

    @classmethod
    def from_code(cls, code: str, default: "Language") -> "Language":
        try:
            return cls(cls.base_code(code))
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
