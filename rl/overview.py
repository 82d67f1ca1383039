"""A course's policy as a teacher reads it: for each state, what is known and what the tutor will do."""

from collections import defaultdict
from dataclasses import dataclass

from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Basis, Intent, Sentiment
from rl.cells import State, Tally
from rl.choice import Choice
from rl.evidence import NEIGHBOURHOODS
from rl.heuristic import heuristic
from rl.models import Policy, QValue
from rl.policy import Knowledge, Situation, lottery
from rl.sharing import lent_by_others


@dataclass(frozen=True)
class Standing:
    strategy: str
    tally: Tally
    share: float  # of the state's next turns
    is_banned: bool


@dataclass(frozen=True)
class StateOverview:
    state: State
    standings: list[Standing]
    settled: Choice  # what a turn gets without lots
    trial_share: float

    @property
    def gate_is_open(self) -> bool:
        """Whether what was learnt, rather than the heuristic or a pin, decides here."""
        return self.settled.basis == Basis.POLICY


def overview(policy: Policy) -> dict[Intent, list[StateOverview]]:
    """For a plain first question. A complex one, or one after a failed answer, has another usual strategy."""
    cells = [row.load() for row in QValue.objects.filter(course=policy.pk)]
    tallies = {(cell.state, cell.strategy): cell.tally for cell in cells}
    found: dict[Intent, list[StateOverview]] = defaultdict(list)
    for intent, strategies in DEFAULT_STRATEGIES.items():
        others = lent_by_others(policy.course, intent) if policy.shares_evidence else {}
        knowledge = Knowledge(policy.rules, cells, others, policy.voices.get(intent, 0))
        options = policy.allowed(intent)
        for level, sentiment in NEIGHBOURHOODS:
            state = State(intent, level, sentiment)
            usual = heuristic(options, is_complex=False, is_upset=sentiment is Sentiment.NEGATIVE)
            lots = lottery(Situation(state, options, usual), knowledge)
            standings = [
                Standing(
                    name,
                    tallies.get((state, name), Tally()),
                    share=sum(lot.probability for lot in lots if lot.strategy == name),
                    is_banned=name not in options,
                )
                for name in strategies
            ]
            trial_share = sum(lot.probability for lot in lots if lot.basis == Basis.TRIAL)
            found[intent].append(StateOverview(state, standings, lots[0], trial_share))
    return dict(found)
