"""How much help a student gets: by what they have mastered, or on graded work by their teacher's choice."""

from enum import StrEnum

from domain.bloom import Bloom
from domain.vocabulary import Level

STRUGGLING_BELOW, DEVELOPING_BELOW, MASTERED_FROM = 0.4, 0.6, 0.8
FAILURES_OF_THE_STUCK = 2


class Scaffold(StrEnum):
    DIRECT = "direct"  # a plain explanation, while mastery is unknown or on request
    WORKED = "worked"  # a full worked example, after a review of prerequisites
    HINTS = "hints"  # hints and a partly worked solution
    SOCRATIC = "socratic"
    CHALLENGE = "challenge"


class HelpLevel(StrEnum):
    """On graded work."""

    HINTS = "hints"
    STEPS = "steps"
    FULL = "full"


_LADDER = [Scaffold.WORKED, Scaffold.HINTS, Scaffold.SOCRATIC, Scaffold.CHALLENGE]


def scaffold_for(mastery: float | None, *, failures: int = 0, is_discouraged: bool = False) -> Scaffold:
    """Each recent failure, and low confidence or engagement, is one step more help."""
    if mastery is None:
        return Scaffold.WORKED if failures >= FAILURES_OF_THE_STUCK else Scaffold.DIRECT
    rung = sum(mastery >= threshold for threshold in (STRUGGLING_BELOW, DEVELOPING_BELOW, MASTERED_FROM))
    return _LADDER[max(0, rung - failures - is_discouraged)]


def level_for(mastery: float) -> Level:
    if mastery < STRUGGLING_BELOW:
        return Level.BASIC
    return Level.INTERMEDIATE if mastery < MASTERED_FROM else Level.ADVANCED


def bloom_for(asked: Bloom, mastery: float | None) -> Bloom:
    return Bloom(min(asked + 1, Bloom.CREATE)) if mastery is not None and mastery > MASTERED_FROM else asked
