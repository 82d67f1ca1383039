"""What a teacher sets, and what the meta-agent decides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from domain.vocabulary import Basis, Intent


class Mode(StrEnum):
    HEURISTIC = "heuristic"
    GREEDY = "greedy"
    ADAPTIVE = "adaptive"


@dataclass(frozen=True)
class Gate:
    feedback: int = 5
    margin: float = 0.1

    def is_cleared_by(self, lead: float) -> bool:
        return round(lead, 9) >= self.margin


@dataclass(frozen=True)
class Rules:
    mode: Mode = Mode.ADAPTIVE
    gate: Gate = field(default_factory=Gate)
    trial_cap: float = 1.0  # the highest chance that a turn is a trial
    pins: Mapping[Intent, str] = field(default_factory=dict)
    frozen: bool = False


@dataclass(frozen=True)
class Choice:
    strategy: str
    basis: Basis
    reason: str
    probability: float = 1.0  # that this turn would get this strategy
    # Only where lots were drawn: what the heuristic would have used, and the chance that the turn got that.
    heuristic_strategy: str = ""
    heuristic_probability: float | None = None
