"""Time per turn through the HTTP API against an instant stub model, and model calls per turn."""

import argparse
import itertools
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import requests

from bench import servers
from bench.deployment import Deployment
from bench.stub_model import Request, StubModel

DEMO_MATERIAL = Path(__file__).parents[1] / "ela" / "demo_courses" / "ACC101"
CONVERSATIONS = Path(__file__).parent / "data" / "conversations.txt"
CLIENTS = 16
NO_QUOTA = {"ELA_MESSAGES_PER_MINUTE": "1000000", "ELA_MESSAGES_PER_DAY": "1000000"}
ISSUE_TOKENS = f"""
from django.core.management import call_command
for number in range({CLIENTS}):
    call_command("token", f"student{{number}}", "BENCH")
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    degraded: bool


def stub_answers() -> Callable[[Request], str]:
    """Two paragraphs that differ each time, as the tutor refuses to repeat itself."""
    numbers = itertools.count()
    text = (
        "A cost of {0} dollars belongs to the product that caused it.\n\n- Trace {0} directly.\n- Share out the rest."
    )
    return lambda request: text.format(next(numbers))


def talk(url: str, token: str, conversations: list[list[str]]) -> list[Timing]:
    timings = []
    with requests.Session() as http:
        http.trust_env = False
        http.headers.update({"Authorization": f"Bearer {token}", "Prefer": "wait=120"})
        for messages in conversations:
            conversation = None
            for message in messages:
                started = time.perf_counter()
                turn = http.post(f"{url}/api/v1/turns", json={"message": message, "conversation": conversation}).json()
                if turn["status"] != "done":
                    raise RuntimeError(f"A turn did not finish: {turn}")
                timings.append(Timing(time.perf_counter() - started, turn["degraded"]))
                conversation = turn["conversation"]
    return timings


def measure(name: str, material: Path, conversations: list[list[str]], rounds: int) -> str:
    with ExitStack() as stack:
        model = stack.enter_context(StubModel(stub_answers()).running())
        settings = {**model.environment, **NO_QUOTA}
        if name == "campus":
            settings["DATABASE_URL"] = stack.enter_context(servers.postgresql())
            settings["REDIS_URL"] = stack.enter_context(servers.redis())
        tutor = stack.enter_context(Deployment(Path(stack.enter_context(tempfile.TemporaryDirectory())), settings))
        tutor.run("migrate")
        tutor.run("course", "add", "BENCH")
        tutor.run("ingest", "BENCH", material)
        tokens = tutor.run("shell", "--no-imports", "-c", ISSUE_TOKENS).split()
        tutor.serve()
        if name == "campus":
            tutor.start("worker")
        talk(tutor.url, tokens[0], conversations)  # loads the models and the index

        model.requests.clear()
        alone = talk(tutor.url, tokens[0], conversations * rounds)
        calls = len(model.requests) / len(alone)
        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as clients:
            together = list(itertools.chain(*clients.map(lambda token: talk(tutor.url, token, conversations), tokens)))
        per_second = len(together) / (time.perf_counter() - started)

    percentiles = statistics.quantiles([timing.seconds * 1000 for timing in alone], n=100)
    degraded = sum(timing.degraded for timing in alone + together)
    figures = [
        len(alone),
        f"{percentiles[49]:.0f}",
        f"{percentiles[94]:.0f}",
        f"{per_second:.0f}",
        f"{calls:.2f}",
        degraded,
    ]
    return f"| {name} | {' | '.join(map(str, figures))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--material", type=Path, default=DEMO_MATERIAL, help="a folder of course files")
    parser.add_argument("--rounds", type=int, default=10, help="how often the lone client repeats the conversations")
    arguments = parser.parse_args()
    conversations = [block.splitlines() for block in CONVERSATIONS.read_text(encoding="utf-8").split("\n\n")]

    print(f"| Set-up | Turns | Median ms | p95 ms | Turns/s, {CLIENTS} clients | Model calls per turn | Degraded |")
    print("|---" * 7 + "|")
    for name in ("embedded", "campus"):
        try:
            print(measure(name, arguments.material, conversations, arguments.rounds), flush=True)
        except servers.NotInstalled as missing:
            print(f"Skipped {name}: {missing}.")


if __name__ == "__main__":
    main()
