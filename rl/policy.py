"""Choosing a strategy: the Q-table where its gate is open, otherwise the heuristic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.strategies import agents_of
from domain.vocabulary import Basis, Intent, Level, Sentiment


@dataclass(frozen=True)
class State:
    intent: Intent
    level: Level
    sentiment: Sentiment


@dataclass(frozen=True)
class Tally:
    """The rewards of one strategy in one state."""

    positive: int = 0
    neutral: int = 0
    negative: int = 0

    @property
    def n(self) -> int:
        return self.positive + self.neutral + self.negative

    @property
    def feedback(self) -> int:
        """Silence says nothing about an answer, so only explicit rewards count towards the gate."""
        return self.positive + self.negative

    @property
    def q(self) -> float:
        return (self.positive - self.negative) / self.n if self.n else 0.0


@dataclass(frozen=True)
class Gate:
    feedback: int
    margin: float


@dataclass(frozen=True)
class Choice:
    strategy: str
    basis: Basis
    reason: str
    probability: float = 1.0


def candidates(allowed: Sequence[str], failed: Sequence[str]) -> list[str]:
    """The allowed strategies without those that have just failed this student; `failed` is latest first."""
    for excluded in (failed, failed[:1]):
        if remaining := [strategy for strategy in allowed if strategy not in excluded]:
            return remaining
    return list(allowed)


def heuristic(options: Sequence[str], *, is_complex: bool, is_upset: bool, failed: Sequence[str] = ()) -> Choice:
    if failed:
        # Kinder words around the same explanation would not be a different one.
        tried = {agent for strategy in failed for agent in agents_of(strategy)} - {"empathetic"}
        fresh = next((option for option in options if tried.isdisjoint(agents_of(option))), options[0])
        return Choice(fresh, Basis.HEURISTIC, "The last answer did not help, so another way was tried.")
    pairs = [option for option in options if len(agents_of(option)) == 2]
    gentle = [option for option in options if "empathetic" in agents_of(option)]
    thorough = [option for option in pairs if option not in gentle] or pairs
    if is_upset and gentle:
        return Choice(gentle[0], Basis.HEURISTIC, "The student seemed upset.")
    if is_complex and thorough:
        return Choice(thorough[0], Basis.HEURISTIC, "The question was complex.")
    return Choice(options[0], Basis.HEURISTIC, "It is the usual way for this kind of message.")


def choose(options: Sequence[str], usual: Choice, tallies: Mapping[str, Tally], gate: Gate) -> Choice:
    """The best option if it has enough feedback and a clear margin, or else the heuristic's `usual` choice.

    Its rivals are the other options with enough feedback and the usual one. Without any, it must clear zero.
    """
    table = {option: tallies.get(option, Tally()) for option in options}
    supported = [option for option in options if table[option].feedback >= gate.feedback]
    if not supported:
        return usual
    best = max(supported, key=lambda option: table[option].q)
    rival_q = max((table[option].q for option in {*supported, usual.strategy} - {best}), default=0.0)
    margin = table[best].q - rival_q
    if round(margin, 9) < gate.margin:
        return usual
    reason = f"Its Q-value of {table[best].q:.2f}, from {table[best].feedback} reactions, leads by {margin:.2f}."
    return Choice(best, Basis.POLICY, reason)
