"""A site's Q-tables in memory. Every decision and every sum is left to the code that the tutor itself runs."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from domain.vocabulary import Intent
from rl.cells import Cell, Source, State, Version
from rl.choice import Choice, Mode, Rules
from rl.evidence import Evidence, evidence_in, pooled, to_lend
from rl.gain import Reaction
from rl.guard import CHECK_EVERY, WINDOWS, credible_loss
from rl.policy import Knowledge


@dataclass
class SimulatedCourse:
    rules: Rules
    pool: dict[Intent, Evidence]  # the site's, which all its courses share
    cells: dict[tuple[State, str], Cell] = field(default_factory=dict)
    lent: dict[Intent, Evidence] = field(default_factory=lambda: defaultdict(dict))
    reactions: list[Reaction] = field(default_factory=list)

    def knowledge(self, intent: Intent) -> Knowledge:
        others = pooled(self.pool[intent], adding={}, removing=self.lent[intent])
        return Knowledge(self.rules, list(self.cells.values()), others)

    def learn(self, student: int, state: State, choice: Choice, reward: int, source: Source = Source.THUMBS) -> None:
        key = state, choice.strategy
        self.cells.setdefault(key, Cell(*key)).count(reward, source, Version())
        if reward:
            self._lend(state.intent)
        if reward and choice.heuristic_probability:
            got_heuristic = choice.strategy == choice.heuristic_strategy
            self._watch(Reaction(student, source, reward, got_heuristic, choice.heuristic_probability))

    def _lend(self, intent: Intent) -> None:
        loan = to_lend(evidence_in(cell for cell in self.cells.values() if cell.state.intent == intent))
        self.pool[intent] = pooled(self.pool[intent], adding=loan, removing=self.lent[intent])
        self.lent[intent] = loan

    def _watch(self, reaction: Reaction) -> None:
        self.reactions.append(reaction)
        if len(self.reactions) % CHECK_EVERY == 0 and credible_loss(self.reactions[-max(WINDOWS) :][::-1]):
            self.rules = replace(self.rules, mode=Mode.HEURISTIC)


def new_site(courses: int, rules: Rules) -> list[SimulatedCourse]:
    pool: dict[Intent, Evidence] = defaultdict(dict)
    return [SimulatedCourse(rules, pool) for _ in range(courses)]
