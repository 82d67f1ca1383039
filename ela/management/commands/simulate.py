from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand
from rl.choice import Mode, Rules
from rl.simulation.chart import FORMATS, draw_curves
from rl.simulation.report import as_text, write_log
from rl.simulation.running import Classroom, simulate
from rl.simulation.world import BadWorld, read_world

MOST_TURNS = 1_000_000  # over all seeds
MOST_COURSES = 10_000
SEEDS = 3


class Command(ElaCommand):
    help = "Run the teaching policy on a world of simulated students. No course's data is read or changed."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("world", type=Path, help="a JSON file, as docs/simulation.md describes")
        parser.add_argument("--mode", type=str.lower, choices=[mode.value for mode in Mode], default=Mode.ADAPTIVE)
        parser.add_argument("--turns", type=int, default=5000, help="in each run, over all its courses (5000)")
        parser.add_argument("--seed", type=int, help="the first run's seed (0)")
        parser.add_argument("--seeds", type=int, help=f"how many runs ({SEEDS}; with --seed, 1)")
        parser.add_argument("--courses", type=int, default=1, help="spread the turns over this many courses of a site")
        parser.add_argument("--log", type=Path, metavar="CSV", help="write the first run's turns")
        parser.add_argument("--chart", type=Path, metavar="FILE", help=f"draw the learning curve: {', '.join(FORMATS)}")

    def handle(self, *, mode: str, turns: int, courses: int, seed: int | None, **options: Any) -> None:
        count = options["seeds"] if options["seeds"] is not None else SEEDS if seed is None else 1
        _check_sizes(turns, count, courses, seed or 0)
        path, log, chart = options["world"], options["log"], options["chart"]
        _check_outputs(path, log, chart)
        try:
            world = read_world(path)
        except BadWorld as fault:
            raise CommandError(str(fault)) from None

        runs = []
        for number in range(seed or 0, (seed or 0) + count):
            self.progress(f"Running seed {number}")
            runs.append(simulate([Classroom(world)] * courses, Rules(Mode(mode)), turns, number))

        where = "one course" if courses == 1 else f"{courses:,} courses"
        self.stdout.write(f"Simulated: {path.name}, {mode} mode, {where}, turns: {turns:,}\n\n{as_text(runs, world)}")
        if log:
            _write(log, lambda: write_log(runs[0], log))
        if chart:
            _write(chart, lambda: draw_curves({f"{mode} mode": runs}, f"Simulated students: {path.stem}", chart))


def _check_sizes(turns: int, seeds: int, courses: int, first_seed: int) -> None:
    for name, value, least in (
        ("turns", turns, 1),
        ("seeds", seeds, 1),
        ("courses", courses, 1),
        ("seed", first_seed, 0),
    ):
        if value < least:
            raise CommandError(f"--{name} must be at least {least}.")
    if turns * seeds > MOST_TURNS:
        raise CommandError(f"--turns times --seeds may be {MOST_TURNS:,} at most.")
    if courses > MOST_COURSES:
        raise CommandError(f"--courses may be {MOST_COURSES:,} at most.")


def _check_outputs(world: Path, log: Path | None, chart: Path | None) -> None:
    if chart and chart.suffix.lower() not in FORMATS:
        raise CommandError(f"The chart's name must end in one of {', '.join(FORMATS)}.")
    taken = {world.resolve()}
    for output in filter(None, (log, chart)):
        if output.resolve() in taken:
            raise CommandError(f"{output} would be overwritten. Name another file.")
        if not output.parent.is_dir():
            raise CommandError(f"Cannot write {output}: there is no folder {output.parent}.")
        taken.add(output.resolve())


def _write(path: Path, write: Callable[[], None]) -> None:
    try:
        write()
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
