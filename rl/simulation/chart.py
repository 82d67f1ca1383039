"""The learning curve."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from rl.evidence import Floats
from rl.simulation.running import Run

FORMATS = (".svg", ".png", ".pdf")
_POINTS = 25
_COLOURS = ("#1f6feb", "#bf5b04", "#7a3fb0")
_GREY = "#57606a"


def draw_curves(runs_by_name: Mapping[str, Sequence[Run]], title: str, path: Path) -> None:
    """All runs have the same number of turns. A band spans the middle half of them."""
    from matplotlib.figure import Figure  # slow to import, and only needed here
    from matplotlib.ticker import PercentFormatter, StrMethodFormatter

    everything = [run for runs in runs_by_name.values() for run in runs]
    spans = _spans(len(everything[0].turns))
    middles = [span.mean() + 1 for span in spans]
    figure = Figure(figsize=(7.5, 4), layout="constrained")
    axes = figure.subplots()

    heuristic, best = (_per_turn(everything, chance).mean() for chance in ("heuristic_help", "best_help"))
    axes.axhline(best, color=_GREY, linestyle="--", linewidth=1, label="best possible")
    for (name, runs), colour in zip(runs_by_name.items(), _COLOURS, strict=False):
        # Measured from the best on the same turns, so that the luck of who came does not shake the line.
        levels = best + _per_turn(runs, "help") - _per_turn(runs, "best_help")
        curves = np.array([levels[:, span].mean(axis=1) for span in spans])
        low, high = np.percentile(curves, [25, 75], axis=1)
        axes.fill_between(middles, low, high, color=colour, alpha=0.15, linewidth=0)
        axes.plot(middles, curves.mean(axis=1), color=colour, linewidth=2, label=name)
    axes.axhline(heuristic, color=_GREY, linestyle=":", linewidth=1.5, label="heuristic")

    axes.set_title(title, parse_math=False)
    axes.set(xlabel="turns", ylabel="answers that help", xlim=(0, len(everything[0].turns)))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=130)


def _spans(turns: int) -> list[np.ndarray]:
    return np.array_split(np.arange(turns), min(_POINTS, turns))


def _per_turn(runs: Sequence[Run], chance: str) -> Floats:
    return np.array([[getattr(turn, chance) for turn in run.turns] for run in runs])
