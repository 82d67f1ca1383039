"""The whole turn through the HTTP API against an instant stub model, beside a bare DRF view."""

import argparse
import itertools
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from bench import rig, servers
from bench.clients import Timing, talk, talk_together

CLIENTS = 16
ALONE, TOGETHER = 12, 48  # conversations in a round


@dataclass
class Side:
    url: str
    conversations: Iterator[rig.Conversation]
    alone: list[Timing] = field(default_factory=list)
    together: list[Timing] = field(default_factory=list)
    seconds_together: float = 0

    def take_a_round(self, tokens: list[str]) -> None:
        self.alone += talk(self.url, tokens[0], list(itertools.islice(self.conversations, ALONE)))
        started = time.perf_counter()
        self.together += talk_together(self.url, tokens, list(itertools.islice(self.conversations, TOGETHER)))
        self.seconds_together += time.perf_counter() - started

    def percentile(self, which: int) -> float:
        return statistics.quantiles([timing.seconds * 1000 for timing in self.alone], n=100)[which - 1]

    @property
    def per_second(self) -> float:
        return len(self.together) / self.seconds_together


def measure(set_up: str, book: rig.Book, rounds: int) -> str:
    with rig.running(set_up, book, CLIENTS) as running:
        baseline = running.tutor.start_program([sys.executable, "-m", "bench.baseline"]).stdout
        assert baseline
        urls = running.tutor.url, baseline.readline().strip()
        ours, bare = (Side(url, itertools.cycle(book.conversations)) for url in urls)
        for side in ours, bare:  # loads the models and the index, and starts the threads
            talk_together(side.url, running.tokens, list(itertools.islice(side.conversations, CLIENTS)))
        calls, cpu_before = 0, running.cpu_seconds()
        for _ in range(rounds):  # in turns, so that a slow spell of the machine falls on both
            bare.take_a_round(running.tokens)
            running.model.requests.clear()
            ours.take_a_round(running.tokens)
            calls += len(running.model.requests)
        cpu_seconds = running.cpu_seconds() - cpu_before

    turns = ours.alone + ours.together
    figures = [
        f"{ours.percentile(50):.1f} / {bare.percentile(50):.1f} = {ours.percentile(50) / bare.percentile(50):.1f}",
        f"{ours.percentile(95):.0f}",
        f"{ours.per_second:.0f} / {bare.per_second:.0f} = {ours.per_second / bare.per_second:.2f}",
        f"{1000 * cpu_seconds / len(turns):.0f}",
        f"{calls / len(turns):.2f}",
        f"{sum(timing.degraded for timing in turns)} of {len(turns)}",
    ]
    return f"| {set_up} | {' | '.join(figures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rig.add_options(parser)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    ratios = f"Median ms, turn / baseline | p95 ms | Per second at {CLIENTS} clients, turn / baseline"
    print(f"| Set-up | {ratios} | CPU ms a turn | Model calls a turn | Degraded |\n{'|---' * 7}|")
    for set_up in arguments.set_up or rig.SET_UPS:
        try:
            print(measure(set_up, rig.book_in(arguments.textbook), arguments.rounds), flush=True)
        except servers.NotInstalled as missing:
            print(f"Skipped {set_up}: {missing}.")


if __name__ == "__main__":
    main()
