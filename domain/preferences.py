"""How a student likes to be taught."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Preferences:
    """None is no preference."""

    order: Literal["examples", "theory"] | None = None  # which comes first
    pace: Literal["steps", "overview"] | None = None
    form: Literal["visual", "text"] | None = None
    plain_language: bool | None = None
    short_answers: bool | None = None
