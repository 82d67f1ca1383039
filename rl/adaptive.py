"""The adaptive rule: the leading strategy where the gate is open, and trials where it is not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

from domain.vocabulary import Basis
from rl.beliefs import Beliefs, believe
from rl.cells import POINTS, State
from rl.choice import Choice, Gate
from rl.evidence import Evidence, reactions, to_borrow

SURE_FROM = 0.9
# Chances of being best are taken at this share of the real doubt: a course has too few turns to chase long shots.
TRIAL_SPREAD = 0.45


@dataclass(frozen=True)
class Outlook:
    """What the evidence says in one state."""

    beliefs: Beliefs
    usual: Choice
    gate: Gate
    own: Evidence
    borrowed: Evidence

    @classmethod
    def of(
        cls, state: State, options: Sequence[str], usual: Choice, gate: Gate, own: Evidence, others: Evidence
    ) -> "Outlook":
        borrowed = to_borrow(others, own)
        return cls(believe(state, options, usual.strategy, own, borrowed), usual, gate, own, borrowed)

    @property
    def gate_is_open(self) -> bool:
        leader = self.beliefs.leader
        return all(self._surely_beats(leader, rival) for rival in self.beliefs.options if rival != leader)

    def without_trials(self) -> Choice:
        """The leader if it has passed the gate against the heuristic's choice, even with another close behind."""
        leader = self.beliefs.leader
        if leader == self.usual.strategy and self.gate_is_open:
            sure = _percent(self.beliefs.chances_of_being_best()[leader])
            reason = f"It is the usual way, and {sure} likely to be the best, from {self._support(leader)}."
            return replace(self.usual, basis=Basis.POLICY, reason=reason)
        if leader == self.usual.strategy or not self._surely_beats(leader, self.usual.strategy):
            return self.usual
        points = POINTS * self.beliefs.lead(leader, self.usual.strategy)
        sure = _percent(self.chance_of_beating(leader, self.usual.strategy))
        reason = (
            f"It is {sure} likely to beat {self.usual.strategy}, by about {points:.0f} more "
            f"good reactions in 100, from {self._support(leader)}."
        )
        return Choice(leader, Basis.POLICY, reason)

    def trials(self, cap: float, share_of_turns: float) -> list[Choice]:
        """The other strategies that are worth a try. Their probabilities add up to `cap` at most."""
        if self.gate_is_open or not cap:
            return []
        settled = self.without_trials().strategy
        chances = self.beliefs.chances_of_being_best(TRIAL_SPREAD)
        wanted = {option: chance * share_of_turns for option, chance in chances.items() if chance and option != settled}
        scale = cap / max(cap, sum(wanted.values()))
        return [self._trial(option, settled, probability * scale) for option, probability in wanted.items()]

    def chance_of_beating(self, option: str, rival: str) -> float:
        return NormalDist().cdf(self.beliefs.lead(option, rival) / self.beliefs.doubt(option, rival))

    def _trial(self, option: str, rival: str, probability: float) -> Choice:
        reason = (
            f"A trial, given to {_percent(probability)} of such turns, as it is "
            f"{_percent(self.chance_of_beating(option, rival))} likely to beat {rival}, from {self._support(option)}."
        )
        return Choice(option, Basis.TRIAL, reason, probability)

    def _surely_beats(self, option: str, rival: str) -> bool:
        return (
            reactions(self.own, option) + reactions(self.borrowed, option) >= self.gate.feedback
            and self.gate.is_cleared_by(self.beliefs.lead(option, rival))
            and self.chance_of_beating(option, rival) >= SURE_FROM
        )

    def _support(self, option: str) -> str:
        own, borrowed = round(reactions(self.own, option)), round(reactions(self.borrowed, option))
        here = f"{own} reaction{'' if own == 1 else 's'} in this course"
        return f"{here} and the weight of {borrowed} from others" if borrowed else here


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
