"""The teaching policy on simulated students: `python -m bench.policy WORLDS_FOLDER`.

The folder holds files named KIND-NUMBER.json, of the kinds mixed, noisy and heuristic-best.
"""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from rl.choice import Mode, Rules
from rl.gain import TooLittleData, estimate_gain
from rl.simulation.chart import draw_curves
from rl.simulation.running import Classroom, Run, SimulatedTurn, simulate
from rl.simulation.scoring import Score, true_gain
from rl.simulation.world import World, read_world

KINDS = ("mixed", "noisy", "heuristic-best")
TURNS = 5000
COURSES = 25
Worlds = dict[str, list[World]]


def runs_of(
    sites: Sequence[Sequence[Classroom]], seeds: int, turns: int = TURNS, mode: Mode = Mode.ADAPTIVE
) -> list[Run]:
    """No two runs have the same seed, or every world would meet the same luck."""
    return [
        simulate(site, Rules(mode), turns, seed=number * seeds + seed)
        for number, site in enumerate(sites)
        for seed in range(seeds)
    ]


def result(turns: Sequence[SimulatedTurn]) -> str:
    score = Score.of(turns)
    return f"{score.change:+.1%} on the heuristic" if score.gap_closed is None else f"{score.gap_closed:.1%} of the gap"


def pooled(runs: Sequence[Run]) -> list[SimulatedTurn]:
    return [turn for run in runs for turn in run.turns]


def intervals(runs: Sequence[Run], world: World) -> str:
    covered = above_zero = estimated = 0
    for run in runs:
        with suppress(TooLittleData):
            low, high = estimate_gain(run.reactions).interval
            estimated += 1
            covered += low <= true_gain(run.turns, world) <= high
            above_zero += low > 0
    return (
        f"of {len(runs)} runs, {estimated} gave an interval, {covered} covered the truth, {above_zero} lay above zero"
    )


def learning(worlds: Worlds, options: argparse.Namespace) -> None:
    for kind in KINDS:
        sites = [[Classroom(world)] for world in worlds[kind]]
        by_mode = {f"{mode} mode": runs_of(sites, options.seeds, mode=mode) for mode in (Mode.ADAPTIVE, Mode.GREEDY)}
        for name, runs in by_mode.items():
            later_half = pooled(runs[len(runs) // 2 :])
            print(f"{kind}, {name}: {result(pooled(runs))}; the later half of the worlds: {result(later_half)}")
            print(f"  returned to the heuristic: {sum(run.returned_to_heuristic for run in runs)}")
            print(f"  {intervals(runs, worlds[kind][0])}")
        if kind == "mixed" and options.chart:
            draw_curves(
                by_mode, "Simulated students, in worlds where the usual way is often not the best", options.chart
            )


def sharing(worlds: Worlds, options: argparse.Namespace) -> None:
    mixed = worlds["mixed"]
    runs = runs_of([[Classroom(world)] * COURSES for world in mixed], options.seeds)
    print(f"mixed, over {COURSES} courses: {result(pooled(runs))}")
    # The busy course has as many turns as all the others together, and the next world's students.
    sites = [
        [Classroom(other, traffic=COURSES - 1), *[Classroom(world)] * (COURSES - 1)]
        for world, other in zip(mixed, [*mixed[1:], mixed[0]], strict=True)
    ]
    runs = runs_of(sites, options.seeds, 2 * TURNS)
    late = [turn for run in runs for turn in run.turns[-2000:] if turn.course == 0]
    busy, rest = ([turn for turn in pooled(runs) if (turn.course == 0) == is_busy] for is_busy in (True, False))
    print(f"a busy course unlike the rest: {result(busy)}; in its last 1,000 turns {result(late)}")
    print(f"the other courses beside it: {result(rest)}")


def estimates(worlds: Worlds, options: argparse.Namespace) -> None:
    for kind, turns in (*((kind, 1000) for kind in KINDS), ("mixed", 20_000)):
        runs = runs_of([[Classroom(world)] for world in worlds[kind]], options.seeds, turns)
        print(f"{kind}, {turns:,} turns: {intervals(runs, worlds[kind][0])}")


PARTS: dict[str, Callable[[Worlds, argparse.Namespace], None]] = {
    part.__name__: part for part in (learning, sharing, estimates)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    parser.add_argument("--seeds", type=int, default=3, help="for each world")
    parser.add_argument("--chart", type=Path, help="draw the learning curves on the mixed worlds")
    options = parser.parse_args()
    worlds = {kind: [read_world(path) for path in sorted(options.folder.glob(f"{kind}-*.json"))] for kind in KINDS}
    if missing := [kind for kind in KINDS if not worlds[kind]]:
        parser.error(f"{options.folder} has no world of the kind {missing[0]}")
    for name in options.only:
        PARTS[name](worlds, options)


if __name__ == "__main__":
    main()
