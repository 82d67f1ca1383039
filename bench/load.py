"""How soon a paragraph arrives, 500 students at once, memory over many turns, and a million stored turns."""

import argparse
import itertools
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import psycopg

from bench import rig
from bench.clients import Student, talk, talk_together
from bench.stub_model import Request

STUDENTS, CLIENTS = 500, 16
MODEL_SECONDS = 2
PARAGRAPHS_TIMED = 40
CONVERSATIONS_TIMED = 25


def first_paragraph(running: rig.Rig, book: rig.Book, turns: int) -> str:
    """From the model's last byte of it to the event's arrival, while the model is still writing the next."""
    script, finished = running.model.script, []

    def pausing(request: Request) -> Iterator[str]:
        first, _, rest = "".join(script(request)).partition("\n\n")
        time.sleep(0.2)
        finished.append(time.perf_counter())
        yield f"{first}\n\n"
        time.sleep(0.3)
        yield rest

    running.model.script, delays = pausing, []
    with closing(Student(running.tutor.url, running.tokens[0])) as student:
        for message in itertools.islice(_openings(book), PARAGRAPHS_TIMED):
            finished.clear()
            events = student.follow(student.say(message, wait=False))
            arrivals = [time.perf_counter() for event in events if event == "paragraph"]
            delays += [1000 * (arrivals[0] - finished[0])] if finished else []
    running.model.script = script
    return f"median {statistics.median(delays):.0f} ms, slowest {max(delays):.0f} ms of {len(delays)}"


def class_at_once(running: rig.Rig, book: rig.Book, turns: int) -> str:
    """Each sends a message and follows its events, as the chat page does."""
    script, together = running.model.script, threading.Barrier(STUDENTS + 1)

    def slowly(request: Request) -> str:
        time.sleep(MODEL_SECONDS)
        return "".join(script(request))

    def ask(token: str, message: str) -> bool:
        with closing(Student(running.tutor.url, token)) as student:
            together.wait()
            turn = student.say(message, wait=False)
            return "id" in turn and list(student.follow(turn))[-1] == "done"

    running.model.script, connections, megabytes = slowly, 0, 0
    with ThreadPoolExecutor(STUDENTS) as students:
        asking = [students.submit(ask, *each) for each in zip(running.tokens, _openings(book), strict=False)]
        together.wait()
        started = time.perf_counter()
        while wait(asking, timeout=0.5).not_done:
            connections, megabytes = max(connections, _connections(running)), max(megabytes, *_megabytes(running))
        seconds = time.perf_counter() - started
    running.model.script = script
    pool = f", at most {connections} connections" if connections else ""
    return f"{sum(each.result() for each in asking)} of {STUDENTS} in {seconds:.1f} s, {megabytes} MB{pool}"


def memory(running: rig.Rig, book: rig.Book, turns: int) -> str:
    conversations, answered, readings = itertools.cycle(book.conversations), 0, []
    for fifth in range(1, 6):
        while answered < turns * fifth / 5:
            some = list(itertools.islice(conversations, 3 * CLIENTS))
            answered += len(talk_together(running.tutor.url, running.tokens[:CLIENTS], some))
        readings.append("/".join(map(str, _megabytes(running))))
    return f"MB of {'/'.join(running.processes)} after each fifth of {answered} turns: {', '.join(readings)}"


def million_turns(running: rig.Rig, book: rig.Book, turns: int) -> str:
    def median_ms(token: str) -> float:
        timings = talk(running.tutor.url, token, book.conversations[:CONVERSATIONS_TIMED])
        return 1000 * statistics.median(timing.seconds for timing in timings)

    before = median_ms(running.tokens[-1])
    stored = running.tutor.run("shell", "--no-imports", "-c", "from bench.history import fill; print(fill())")
    return f"median {before:.1f} ms before, {median_ms(running.tokens[-2]):.1f} ms with {stored} turns"


def _openings(book: rig.Book) -> Iterator[str]:
    alone = book.conversations if book.material == rig.DEMO_MATERIAL else [[m] for c in book.conversations for m in c]
    return itertools.cycle(conversation[0] for conversation in alone)


def _connections(running: rig.Rig) -> int:
    if not (url := running.tutor.environment.get("DATABASE_URL")):
        return 0
    with psycopg.connect(url) as database:
        [(count,)] = database.execute("SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'")
    return int(count)


def _megabytes(running: rig.Rig) -> list[int]:
    return [process.memory_info().rss // 10**6 for process in running.processes.values()]


MEASURES: dict[str, Callable[[rig.Rig, rig.Book, int], str]] = {
    measure.__name__: measure for measure in (first_paragraph, class_at_once, memory, million_turns)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rig.add_options(parser)
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--turns", type=int, default=10_000, help="over which memory is watched")
    arguments = parser.parse_args()
    book = rig.book_in(arguments.textbook)
    for set_up in arguments.set_up or rig.SET_UPS:
        with rig.running(set_up, book, STUDENTS) as running:
            talk_together(running.tutor.url, running.tokens[:CLIENTS], book.conversations[-CLIENTS:])  # warms it up
            for name in arguments.only or MEASURES:
                print(f"{set_up}, {name}: {MEASURES[name](running, book, arguments.turns)}", flush=True)


if __name__ == "__main__":
    main()
