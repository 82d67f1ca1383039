"""The choice of strategy when nothing has been learnt."""

from collections.abc import Sequence

from domain.strategies import agents_of
from domain.vocabulary import Basis
from rl.choice import Choice


def candidates(allowed: Sequence[str], failed: Sequence[str]) -> list[str]:
    """The allowed strategies without those that have just failed this student; `failed` is latest first."""
    for excluded in (failed, failed[:1]):
        if remaining := [strategy for strategy in allowed if strategy not in excluded]:
            return remaining
    return list(allowed)


def heuristic(options: Sequence[str], *, is_complex: bool, is_upset: bool, failed: Sequence[str] = ()) -> Choice:
    if len(options) == 1:
        return Choice(options[0], Basis.HEURISTIC, "It was the only strategy left to choose.")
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
