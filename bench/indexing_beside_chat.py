"""How long a student waits while another course is read, embedded and studied, beside how long they usually wait."""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

from bench import rig
from bench.clients import talk

USUAL_SECONDS = 10
PAUSE_SECONDS = 0.2  # between conversations
LONGEST_SECONDS = 1800
MADE_UP_BOOKS, SECTIONS_A_BOOK = 4, 500
# As the console takes uploads. It prints a line once they are stored, and ends when no job is left.
_UPLOAD = """
import time
from pathlib import Path
from courses.models import Site
from courses.roster import add_course
from django.db import transaction
from django.utils import timezone
from knowledge.models import Document, Passage
from knowledge.uploads import store_upload
from orchestrator.tasks import request_job
with transaction.atomic():
    course = add_course(Site.default(), "LARGE", "A large course")
    for path in sorted(Path({folder!r}).iterdir()):
        store_upload(course, path.name, path.read_bytes(), "everyone", Document._meta.get_field("authority").default)
    request_job("uploads", course)
    course.jobs.update(due_at=timezone.now())  # an embedded server cannot be woken from here, but its sweep finds it
print("uploaded", flush=True)
while course.jobs.filter(finished_at=None).exists() or not course.jobs.filter(kind="study").exists():
    time.sleep(1)
print(Passage.objects.filter(document__course=course).count(), course.jobs.filter(status="failed").count())
"""


def make_up_books(folder: Path) -> Path:
    """From the demo course's sentences, shuffled."""
    text = " ".join(path.read_text(encoding="utf-8") for path in sorted(rig.DEMO_MATERIAL.glob("*.md")))
    sentences, lots = re.findall(r"[A-Z][^.#|*\n]{30,}\.", text), random.Random(0)
    for book in range(MADE_UP_BOOKS):
        sections = (f"## Section {book}.{n}\n\n{' '.join(lots.sample(sentences, 6))}" for n in range(SECTIONS_A_BOOK))
        (folder / f"book{book}.md").write_text("\n\n".join([f"# Book {book}", *sections]), encoding="utf-8")
    return folder


def waits_while(goes_on: Callable[[], bool], url: str, visits: Iterator[tuple[str, rig.Conversation]]) -> list[float]:
    waits, deadline = [], time.monotonic() + LONGEST_SECONDS
    while goes_on():
        if time.monotonic() > deadline:
            raise TimeoutError("The indexing did not end.")
        token, conversation = next(visits)
        waits += [1000 * timing.seconds for timing in talk(url, token, [conversation])]
        time.sleep(PAUSE_SECONDS)
    return waits


def measure(set_up: str, material: Path) -> None:
    book = rig.book_in(None)
    with rig.running(set_up, book, students=50) as running:
        url, visits = running.tutor.url, zip(cycle(running.tokens), cycle(book.conversations))
        talk(url, running.tokens[0], book.conversations)  # warms the server up
        until = time.monotonic() + USUAL_SECONDS
        usual = waits_while(lambda: time.monotonic() < until, url, visits)

        uploading = running.tutor.start("shell", "--no-imports", "-c", _UPLOAD.format(folder=str(material)))
        assert uploading.stdout
        uploading.stdout.readline()
        began = time.monotonic()
        beside = waits_while(lambda: uploading.poll() is None, url, visits)
        passages, failed_jobs = map(int, uploading.stdout.readline().split())
        if failed_jobs or not passages:
            raise RuntimeError("The course was not indexed.")
        for state, waits in ("none", usual), (f"{passages} passages in {time.monotonic() - began:.0f} s", beside):
            figures = statistics.median(waits), statistics.quantiles(waits, n=20, method="inclusive")[-1], max(waits)
            print(f"| {set_up} | {state} | {len(waits)} |", *(f"{figure:.0f} |" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rig.add_options(parser)
    options = parser.parse_args()
    print("| Set-up | Indexing | Turns | Median ms | p95 ms | Slowest ms |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        material = options.textbook / "docs" if options.textbook else make_up_books(Path(folder))
        for set_up in options.set_up or rig.SET_UPS:
            measure(set_up, material.absolute())


if __name__ == "__main__":
    main()
