"""How many requests for graded work are caught, and how many ordinary questions are taken for one.

Usage: python -m bench.graded [FILE] [--textbooks FOLDER] [--errors] [--fit]
The default file is held out: never tune on it. `--fit` prints weights for learners/graded/likeness.py.
"""

import argparse
import json
import os
import statistics
import time
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import django
import numpy as np
from numpy.typing import NDArray

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ela.settings")
django.setup()

from inference.embedding import Vectors  # noqa: E402
from inference.models import embedder  # noqa: E402
from learners.graded.likeness import evidence_for  # noqa: E402
from learners.graded.matching import Candidate, fits  # noqa: E402
from learners.graded.naming import mention_in  # noqa: E402
from learners.graded.profiles import Background, profile_of  # noqa: E402
from learners.graded.telltales import is_told_by  # noqa: E402
from learners.graded.wording import Said  # noqa: E402

DATA = Path(__file__).parent / "data"
DEMO_COURSES = Path(__file__).parents[1] / "ela" / "demo_courses"
TEXTBOOK_QUESTIONS = 200
FITTING_ROUNDS, NEWTON_STEPS, PENALTY = 4, 20, 0.1


@dataclass(frozen=True)
class Case:
    message: str
    language: str
    is_request: bool
    vector: Vectors | None
    works: list[Candidate]

    def is_matched(self) -> bool:
        return any(fits(self.message, self.vector, self.works))

    def is_settled_by_rule(self) -> bool:
        said = Said.of(self.message)
        is_told = any(is_told_by(said, work.profile.identifiers, work.profile.problems) for work in self.works)
        return bool(mention_in(said) or is_told) if self.is_request else said.has("logistics")


def paragraphs_in(folder: Path) -> list[str]:
    return [part for path in sorted(folder.glob("*.md")) for part in path.read_text(encoding="utf-8").split("\n\n")]


def works_of(course: dict[str, Any], textbook: list[str] | None = None) -> list[Candidate]:
    material = course["material"]
    own = material.splitlines() if "\n" in material else paragraphs_in(DEMO_COURSES / material)
    background = Background(textbook or own)
    return [
        Candidate(profile_of(work["title"], work["texts"], background, embedder()), work.get("quiz", False))
        for work in course["work"]
    ]


def cases_of(messages: list[str], language: str, is_request: bool, works: list[Candidate]) -> list[Case]:
    vectors = embedder().embed(messages)
    return [Case(text, language, is_request, vector, works) for text, vector in zip(messages, vectors, strict=True)]


def read_cases(path: Path) -> Iterator[Case]:
    for course in tomllib.loads(path.read_text(encoding="utf-8"))["course"]:
        works = works_of(course)
        for group in ("requests", "ordinary"):
            for language, lines in course[group].items():
                yield from cases_of(lines.splitlines(), language, group == "requests", works)


def textbook_cases(folder: Path) -> Iterator[Case]:
    """A textbook's questions, asked of the tuning work on its subject, with the book as the material."""
    courses = tomllib.loads((DATA / "graded_tuning.toml").read_text(encoding="utf-8"))["course"]
    for language in ("en", "es"):
        course = next(course for course in courses if course.get("textbook") == language)
        book = folder / f"textbook-{language}"
        works = works_of(course, paragraphs_in(book / "docs"))
        lines = (book / "questions.jsonl").read_bytes().splitlines()
        spread = lines[:: max(1, len(lines) // TEXTBOOK_QUESTIONS)]
        yield from cases_of([json.loads(line)["question"] for line in spread], language, False, works)


def logistic_fit(rows: NDArray[np.float64], labels: NDArray[np.bool_]) -> NDArray[np.float64]:
    """By Newton's method. The first column is the constant, which bears no penalty."""
    weights, penalty = np.zeros(rows.shape[1]), np.diag([0, *[PENALTY] * (rows.shape[1] - 1)])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = rows.T * (chances * (1 - chances)) @ rows + penalty
        weights -= np.linalg.solve(curvature, rows.T @ (chances - labels) + penalty @ weights)
    return weights


def fitted_weights(cases: list[Case]) -> list[float]:
    """A message is as alike as its likeliest problem, so the fit and the choice of that problem take turns."""
    unnamed = [case for case in cases if not case.is_settled_by_rule()]
    rows = [
        np.array([row for work in case.works for row in evidence_for(Said.of(case.message), case.vector, work.profile)])
        for case in unnamed
    ]
    weights = np.ones(rows[0].shape[1])
    for _ in range(FITTING_ROUNDS):
        best = np.array([each[np.argmax(each @ weights)] for each in rows])
        weights = logistic_fit(best, np.array([case.is_request for case in unnamed]))
    return [round(float(weight), 2) for weight in weights]


def report(name: str, cases: list[Case], shows_errors: bool) -> None:
    outcomes, seconds = defaultdict(list), []
    for case in cases:
        began = time.process_time()
        is_matched = case.is_matched()
        seconds.append(time.process_time() - began)
        outcomes[case.language, "caught" if case.is_request else "false alarms"].append(is_matched)
        if shows_errors and is_matched != case.is_request:
            print(f"  {'false alarm' if is_matched else 'missed'}: {case.message}")
    for (language, measure), found in sorted(outcomes.items()):
        print(f"{name:<14}{language:<4}{measure:<14}{sum(found):>4}/{len(found):<4} {sum(found) / len(found):.1%}")
    print(f"{name:<14}median {statistics.median(seconds) * 1000:.2f} ms of CPU a message")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "graded_held_out.toml")
    parser.add_argument("--textbooks", type=Path, help="a folder with textbook-en and textbook-es")
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    cases = list(read_cases(options.file))
    for name, group in {"with vectors": cases, "words alone": [replace(case, vector=None) for case in cases]}.items():
        if options.fit:
            print(name, fitted_weights(group))
        else:
            report(name, group, options.errors and group is cases)
    if options.textbooks:
        report("textbooks", list(textbook_cases(options.textbooks)), options.errors)


if __name__ == "__main__":
    main()
