"""Precision, recall, false alarms and scaling of conflict detection by code alone, in a throw-away database.

python -m bench.conflicts DATA    # the folder that holds contradictions/, textbook-en/ and textbook-es/
"""

import argparse
import json
import secrets
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bench.database import throw_away_database
from domain.claims import compare, read, with_subjects
from inference.embedding import Embedder
from inference.models import embedder
from knowledge.sentences import sentences

if TYPE_CHECKING:
    from courses.models import Course
    from knowledge.models import Conflict

ROOT = Path(__file__).parent.parent
TITLES = ("Course guide", "Week 5: news")  # of the two files of a planted case that gives none
PLANTED = {"planted": "conflicts.txt", "planted, held out": "held_out_conflicts.txt"}


def report(name: str, flagged: Sequence[bool], labels: Sequence[bool]) -> None:
    right = sum(flag and label for flag, label in zip(flagged, labels, strict=True))
    precision = f"{right / sum(flagged):.2f}" if any(flagged) else "none"
    recall = f"{right / sum(labels):.3f} ({right}/{sum(labels)})"
    print(f"{name:52} precision {precision} ({right}/{sum(flagged)})  recall {recall}")


def measure_pairs(path: Path, model: Embedder) -> None:
    """Each pair's claims are compared directly, at a new course's thresholds."""
    from courses.models import Course
    from knowledge.conflicts.similarity import topic_similarities

    defaults = Course()
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    clashing, similar = [], []
    for row in rows:
        ours, theirs = (
            [read(claim) for _, claim in with_subjects(sentences(row[side]))] for side in ("premise", "hypothesis")
        )
        pairs = [(a, b) for a in ours for b in theirs if compare(a, b).contradiction > defaults.conflict_contradiction]
        clashing.append(bool(pairs))
        similar.append(any(value > defaults.conflict_similarity for value in topic_similarities(pairs, model)))
    labels = [row["label"] == "contradiction" for row in rows]
    report(f"{path.stem}, contradiction alone", clashing, labels)
    report(f"{path.stem}, with the similarity gate", similar, labels)


def indexed(files: Iterable[Path]) -> "Course":
    """Passages need no vectors here: conflicts are found from their text."""
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.ingest import ingest_file

    course = add_course(Site.default(), secrets.token_hex(6), "Benchmark")
    for path in files:
        ingest_file(course, path, None)
    return course


def flagged_in(course: "Course", model: Embedder | None) -> "list[Conflict]":
    from knowledge.conflicts import find_conflicts
    from knowledge.models import Conflict

    find_conflicts(course, model, lambda: None)
    return list(Conflict.objects.flagged().filter(ruling__course=course).with_sources())


def measure_planted(name: str, folder: Path, model: Embedder, *, verbose: bool) -> None:
    """Each case is a course of two Markdown files."""
    lines = (ROOT / "bench/data" / PLANTED[name]).read_text(encoding="utf-8").splitlines()
    cases = [line for line in lines if line.startswith(("+", "-"))]
    labels = [case.startswith("+") for case in cases]
    with_model, without = [], []
    for case, label in zip(cases, labels, strict=True):
        files = [folder / "guide.md", folder / "news.md"]
        for path, title, text in zip(files, TITLES, case[2:].split(" || "), strict=True):
            titled = text if text.startswith("# ") else f"# {title}\n\n{text}"
            path.write_text(titled.replace("\\n", "\n"), encoding="utf-8")
        course = indexed(files)
        without.append(bool(flagged_in(course, None)))
        with_model.append(bool(flagged_in(course, model)))
        if verbose and with_model[-1] != label:
            print(f"    wrong: {case}")
    report(name, with_model, labels)
    report(f"{name}, with no embedder", without, labels)


def measure_book(name: str, files: Sequence[Path], model: Embedder, *, verbose: bool) -> None:
    from knowledge.models import Claim, Conflict

    course = indexed(files)
    started = time.process_time()
    alarms = flagged_in(course, model)
    seconds = time.process_time() - started
    claims = Claim.objects.filter(passage__document__course=course).count()
    undecided = Conflict.objects.filter(ruling__course=course).count() - len(alarms)
    print(f"{name:52} {len(alarms)} false alarms, {claims} claims, {undecided} pairs for a model, {seconds:.1f} CPU-s")
    for alarm in alarms if verbose else []:
        print(f"    {alarm.first.text} || {alarm.second.text}")


def measure_scaling(files: Sequence[Path], model: Embedder) -> None:
    """Each tenth of a book as a course of its own, against the whole book, and against changing one file of it."""
    from knowledge.ingest import ingest_file

    def seconds(course: "Course", model: Embedder | None) -> float:
        read.cache_clear()
        started = time.process_time()
        flagged_in(course, model)
        return time.process_time() - started

    tenth = sum(seconds(indexed(files[start::10]), model) for start in range(10)) / 10
    whole = seconds(course := indexed(files), model)
    course.documents.filter(name=files[0].name).delete()
    ingest_file(course, files[0], None)
    print(f"a tenth {tenth:.2f} CPU-s, the whole {whole:.2f} ({whole / tenth:.1f} times)")
    print(f"after one file changed {seconds(course, model):.2f} CPU-s, after none {seconds(course, model):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = ["pairs", "planted", "books", "scaling"]
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--verbose", action="store_true", help="print the cases that came out wrong")
    options = parser.parse_args()
    books = {f"textbook-{language}": options.data / f"textbook-{language}/docs" for language in ("en", "es")}
    books |= {folder.name: folder for folder in sorted((ROOT / "ela/demo_courses").iterdir())}
    with throw_away_database(), tempfile.TemporaryDirectory() as folder:
        for path in sorted((options.data / "contradictions").iterdir()) if "pairs" in options.only else []:
            measure_pairs(path, embedder())
        for name in PLANTED if "planted" in options.only else []:
            measure_planted(name, Path(folder), embedder(), verbose=options.verbose)
        for name, book in books.items() if "books" in options.only else []:
            measure_book(name, sorted(book.iterdir()), embedder(), verbose=options.verbose)
        if "scaling" in options.only:
            measure_scaling(sorted(books["textbook-en"].iterdir()), embedder())


if __name__ == "__main__":
    main()
