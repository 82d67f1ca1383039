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
BASELINES = ("stock", "stripped")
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


def measure(set_up: str, book: rig.Book, rounds: int) -> Iterator[str]:
    with rig.running(set_up, book, CLIENTS) as running:
        urls = {"whole turn": running.tutor.url}
        for kind in BASELINES:
            printed = running.tutor.start_program([sys.executable, "-m", "bench.baseline", kind]).stdout
            assert printed
            urls[f"{kind} baseline"] = printed.readline().strip()
        sides = {name: Side(url, itertools.cycle(book.conversations)) for name, url in urls.items()}
        for side in sides.values():  # loads the models and the index, and starts the threads
            talk_together(side.url, running.tokens, list(itertools.islice(side.conversations, CLIENTS)))
        running.model.requests.clear()
        cpu_before = running.cpu_seconds()
        for _ in range(rounds):  # in turns, so that a slow spell of the machine falls on all
            for side in sides.values():
                side.take_a_round(running.tokens)
        cpu_seconds = running.cpu_seconds() - cpu_before
        calls = sum("model" in request for request in running.model.requests)

    ours = sides["whole turn"]
    turns = ours.alone + ours.together
    for name, side in sides.items():
        ratios = f"{ours.percentile(50) / side.percentile(50):.1f} | {ours.per_second / side.per_second:.2f}"
        figures = f"{side.percentile(50):.1f} | {side.percentile(95):.0f} | {side.per_second:.0f}"
        yield f"| {set_up}, {name} | {figures} | {' | ' if side is ours else ratios} |"
    each = f"{1000 * cpu_seconds / len(turns):.0f} ms of CPU and {calls / len(turns):.2f} model calls each"
    yield f"{len(turns)} turns, {sum(timing.degraded for timing in turns)} degraded, {each}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rig.add_options(parser)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    print(f"| | Median ms | p95 ms | Per second, {CLIENTS} clients | Turn's latency ÷ this | Turn's rate ÷ this |")
    for set_up in arguments.set_up or rig.SET_UPS:
        try:
            print(*measure(set_up, rig.book_in(arguments.textbook), arguments.rounds), sep="\n", flush=True)
        except servers.NotInstalled as missing:
            print(f"Skipped {set_up}: {missing}.")


if __name__ == "__main__":
    main()
