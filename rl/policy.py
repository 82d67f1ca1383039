"""The meta-agent's decision: a teacher's pin, the course's mode, the control share and the draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from domain.vocabulary import Basis
from rl import greedy
from rl.adaptive import Outlook
from rl.cells import Cell, State
from rl.choice import Choice, Mode, Rules
from rl.evidence import MANY_VOICES, Evidence, evidence_in

CONTROL_SHARE = 0.03


@dataclass(frozen=True)
class Situation:
    state: State
    options: Sequence[str]
    usual: Choice  # the heuristic's, which is among the options
    may_draw_lots: bool = True  # false for a turn that must not be part of any comparison


@dataclass(frozen=True)
class Knowledge:
    rules: Rules
    cells: Sequence[Cell] = ()  # the course's; those that the mode has no use for may be left out
    others: Evidence = field(default_factory=dict)  # what the site's other courses lend for this intent
    voices: int = MANY_VOICES  # students who have reacted to this intent

    def outlook(self, situation: Situation) -> Outlook:
        own = evidence_in((cell for cell in self.cells if cell.state.intent == situation.state.intent), self.voices)
        return Outlook.of(situation.state, situation.options, situation.usual, self.rules.gate, own, self.others)


def draw_lots(lots: Sequence[Choice], usual: str, draw: float) -> Choice:
    """One of a lottery's choices, with the probabilities to be logged. `draw` is uniform between 0 and 1."""
    if len(lots) == 1:
        return lots[0]
    ends = accumulate(lot.probability for lot in lots)
    drawn = next((lot for lot, end in zip(lots, ends, strict=True) if draw < end), lots[-1])

    def chance_of(strategy: str) -> float:
        return round(sum(lot.probability for lot in lots if lot.strategy == strategy), 9)

    return replace(
        drawn, probability=chance_of(drawn.strategy), heuristic_strategy=usual, heuristic_probability=chance_of(usual)
    )


def lottery(situation: Situation, knowledge: Knowledge) -> list[Choice]:
    """Every choice that this turn could get, with its probability. The one made without lots comes first."""
    rules, usual = knowledge.rules, situation.usual
    if (pinned := rules.pins.get(situation.state.intent, "")) in situation.options:
        return [Choice(pinned, Basis.TEACHER, f"A teacher pinned it for {situation.state.intent} messages.")]
    if rules.mode is Mode.HEURISTIC or len(situation.options) == 1:
        return [usual]

    trials: list[Choice] = []
    if rules.mode is Mode.GREEDY:
        settled = greedy.choose(situation.state, situation.options, usual, knowledge.cells, rules.gate)
    else:
        outlook = knowledge.outlook(situation)
        settled = outlook.without_trials()
        if situation.may_draw_lots and not rules.frozen:
            trials = outlook.trials(rules.trial_cap, share_of_turns=1 - CONTROL_SHARE)
    if not situation.may_draw_lots:
        return [settled]

    reason = f"It is one of the {CONTROL_SHARE:.0%} of turns kept on the usual way, to measure what learning gains."
    others = [*trials, Choice(usual.strategy, Basis.CONTROL, reason, CONTROL_SHARE)]
    return [replace(settled, probability=max(0.0, 1 - sum(lot.probability for lot in others))), *others]
