"""A simulation's results as text, and its turns as CSV."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rl.gain import CONFIDENCE, TooLittleData, estimate_gain
from rl.simulation.running import Run
from rl.simulation.scoring import Score, true_gain
from rl.simulation.world import World

LOG_COLUMNS = ("turn", "intent", "level", "sentiment", "strategy", "basis", "reward")
_ROW = "{:<6}{:>9}{:>11}{:>8}{:>12}{:>14}"


def as_text(runs: Sequence[Run], world: World) -> str:
    turns = [turn for run in runs for turn in run.turns]
    bases = Counter(turn.basis for turn in turns)
    lines = [
        "Share of answers that help",
        _ROW.format("seed", "policy", "heuristic", "best", "gap closed", "vs heuristic"),
        *(_row(str(run.seed), Score.of(run.turns)) for run in runs),
        _row("all", Score.of(turns)),
        "",
        "Basis: " + ", ".join(f"{basis} {count / len(turns):.1%}" for basis, count in bases.most_common()),
    ]
    if returned := sum(run.returned_to_heuristic for run in runs):
        lines.append(f"Times that a course returned to the heuristic: {returned}")
    if any(run.reactions for run in runs):
        lines += [
            "",
            f"Gain in good reactions per 100, as `ela evaluate policy` estimates it ({CONFIDENCE:.0%} interval)",
        ]
        lines += [f"{run.seed:<6}true {true_gain(run.turns, world):+.1f}, estimate: {_estimate(run)}" for run in runs]
    return "\n".join(lines)


def write_log(run: Run, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(LOG_COLUMNS)
        for number, turn in enumerate(run.turns, start=1):
            state = turn.state
            writer.writerow(
                [number, state.intent, state.level, state.sentiment, turn.strategy, turn.basis, turn.reward]
            )


def _row(name: str, score: Score) -> str:
    gap = "no gap" if score.gap_closed is None else f"{score.gap_closed:.1%}"
    change = "-" if score.change is None else f"{score.change:+.1%}"
    return _ROW.format(name, f"{score.policy:.1%}", f"{score.heuristic:.1%}", f"{score.best:.1%}", gap, change)


def _estimate(run: Run) -> str:
    try:
        gain = estimate_gain(run.reactions)
    except TooLittleData:
        return "too little data"
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(gain.estimate, *gain.interval)
