"""How well a simulated policy did, by the chances of helping that it never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from rl.simulation.running import SimulatedTurn
from rl.simulation.world import World


@dataclass(frozen=True)
class Score:
    """Mean chances of helping, over all turns, the early ones included."""

    policy: float
    heuristic: float
    best: float

    @classmethod
    def of(cls, turns: Sequence[SimulatedTurn]) -> "Score":
        return cls(*(fmean(getattr(turn, name) for turn in turns) for name in ("help", "heuristic_help", "best_help")))

    @property
    def gap_closed(self) -> float | None:
        """None where the heuristic is the best already."""
        gap = self.best - self.heuristic
        return (self.policy - self.heuristic) / gap if gap > 1e-9 else None

    @property
    def change(self) -> float | None:
        return self.policy / self.heuristic - 1 if self.heuristic else None


def true_gain(turns: Sequence[SimulatedTurn], world: World) -> float:
    """What `rl.gain` estimates: good reactions in 100. Flipped feedback hides part of a difference in help."""
    differences = [turn.help - turn.heuristic_help for turn in turns if turn.is_compared]
    return 100 * (1 - 2 * world.flip_rate) * fmean(differences or [0])
