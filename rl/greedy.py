"""The published ELA rule: the highest Q for the level and sentiment, whatever the intent, behind a gate."""

from collections.abc import Sequence

from domain.vocabulary import Basis
from rl.cells import Cell, State, Tally
from rl.choice import Choice, Gate


def choose(state: State, options: Sequence[str], usual: Choice, cells: Sequence[Cell], gate: Gate) -> Choice:
    """The best option if it has enough feedback and a clear margin, or else the heuristic's `usual` choice.

    Its rivals are the other options with enough feedback and the usual one. Without any, it must clear zero.
    """
    alike = [cell for cell in cells if (cell.state.level, cell.state.sentiment) == (state.level, state.sentiment)]
    table = {option: Tally.total(cell.tally for cell in alike if cell.strategy == option) for option in options}
    supported = [option for option in options if table[option].feedback >= gate.feedback]
    if not supported:
        return usual
    best = max(supported, key=lambda option: table[option].q)
    lead = table[best].q - max((table[option].q for option in {*supported, usual.strategy} - {best}), default=0.0)
    if not gate.is_cleared_by(lead):
        return usual
    reason = f"Its Q-value of {table[best].q:.2f}, from {table[best].feedback} reactions, leads by {lead:.2f}."
    return Choice(best, Basis.POLICY, reason)
