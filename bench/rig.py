"""The whole product at either size, with a course, students and a stub model, for the benchmarks of speed."""

import argparse
import itertools
import json
import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench import servers
from bench.deployment import Deployment
from bench.stub_model import Request, StubModel

SET_UPS = ("embedded", "campus")
DEMO_MATERIAL = Path(__file__).parents[1] / "ela" / "demo_courses" / "ACC101"
CONVERSATIONS = Path(__file__).parent / "data" / "conversations.txt"
NO_QUOTA = {"ELA_MESSAGES_PER_MINUTE": "1000000", "ELA_MESSAGES_PER_DAY": "1000000"}
QUESTIONS_A_CONVERSATION = 4
_ISSUE_TOKENS = """
from courses.models import Course
from courses.roster import enrol
from courses.tokens import issue_token
for number in range({}):
    print(issue_token(enrol(f"student{{number}}", Course.objects.get())))
"""

Conversation = list[str]


@dataclass(frozen=True)
class Book:
    material: Path
    conversations: list[Conversation]


@dataclass(frozen=True)
class Rig:
    tutor: Deployment
    model: StubModel
    tokens: list[str]
    processes: dict[str, psutil.Process]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes.values())


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--textbook", type=Path, help="a folder with docs/, questions.jsonl and glossary.jsonl")
    parser.add_argument("--set-up", choices=SET_UPS, action="append", help="the default is both")


def book_in(folder: Path | None) -> Book:
    """A textbook's exercises and a question on each of its terms, shuffled. Without one, the demo course."""
    if folder is None:
        blocks = CONVERSATIONS.read_text(encoding="utf-8").split("\n\n")
        return Book(DEMO_MATERIAL, [block.splitlines() for block in blocks])

    def column(name: str, key: str) -> list[str]:
        return [json.loads(line)[key] for line in (folder / name).read_text(encoding="utf-8").splitlines()]

    asked = [*column("questions.jsonl", "question"), *(f"What is {term}?" for term in column("glossary.jsonl", "term"))]
    random.Random(0).shuffle(asked)
    size = QUESTIONS_A_CONVERSATION
    return Book(folder / "docs", [asked[start : start + size] for start in range(0, len(asked), size)])


def stub_answers() -> Callable[[Request], str]:
    """Two paragraphs that differ each time, as the tutor refuses to repeat itself."""
    numbers = itertools.count()
    text = (
        "A cost of {0} dollars belongs to the product that caused it.\n\n- Trace {0} directly.\n- Share out the rest."
    )
    return lambda request: text.format(next(numbers))


@contextmanager
def running(set_up: str, book: Book, students: int) -> Iterator[Rig]:
    with ExitStack() as stack:
        model = stack.enter_context(StubModel(stub_answers()).running())
        settings = {**model.environment, **NO_QUOTA}
        if set_up == "campus":
            settings["DATABASE_URL"] = stack.enter_context(servers.postgresql())
            settings["REDIS_URL"] = stack.enter_context(servers.redis())
        tutor = stack.enter_context(Deployment(Path(stack.enter_context(tempfile.TemporaryDirectory())), settings))
        tutor.run("migrate")
        tutor.run("course", "add", "BENCH")
        tutor.run("ingest", "BENCH", book.material)
        tokens = tutor.run("shell", "--no-imports", "-c", _ISSUE_TOKENS.format(students)).split()
        processes = {"web": psutil.Process(tutor.serve().pid)}
        if set_up == "campus":
            processes["worker"] = psutil.Process(tutor.start("worker").pid)
        yield Rig(tutor, model, tokens, processes)
