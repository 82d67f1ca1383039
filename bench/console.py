"""How long each page of the console takes, and in how many queries, for a small class and a large one."""

import argparse
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bench.database import throw_away_database

if TYPE_CHECKING:
    from django.test import Client

MATERIAL = Path(__file__).parent.parent / "ela/demo_courses/ACC101"
MOST_SECONDS = 1.0
VARIANTS = {"course/<int:course_id>/": ["?period=30", "?period=all"]}


class Timing(NamedTuple):
    seconds: float
    queries: int


def time_page(clients: "list[Client]", address: str) -> Timing | None:
    """The faster of two loads, for the first of the `clients` who may open it."""
    from django.db import connection, reset_queries
    from django.test.utils import CaptureQueriesContext

    for client in clients:
        timings = []
        for _ in range(2):
            reset_queries()
            with CaptureQueriesContext(connection) as queries:
                started = time.perf_counter()
                status = client.get(address).status_code
            if status != 200:
                break
            timings.append(Timing(time.perf_counter() - started, len(queries)))
        if timings:
            return min(timings)
    return None


def measure(students: int, turns: int) -> list[dict[str, Timing]]:
    from django.contrib.auth.models import User
    from django.test import Client

    from bench.console_fill import add_students
    from bench.console_rows import fill_gaps
    from bench.console_walk import addresses, first_rows, models_walked
    from console.sign_in import console_user_of
    from courses.models import Enrolment, Site
    from courses.roster import add_course, enrol
    from knowledge.graph import build_graph
    from knowledge.ingest import ingest_file

    course = add_course(Site.default(), "BIG", "Synthetic")
    for path in sorted(MATERIAL.iterdir()):
        ingest_file(course, path, None)
    build_graph(course, None)
    small = max(10, students // 10)
    add_students(course, small, turns // students)
    student = course.enrolments.earliest("pk")
    fill_gaps(models_walked(), [course, student, student.person], "synthetic")
    pages = [
        address + query
        for address, route in addresses(first_rows(), [course]).items()
        for query in ["", *VARIANTS.get(route, [])]
    ]
    teacher, operator = clients = [Client(headers={"host": "localhost"}) for _ in range(2)]
    teacher.force_login(console_user_of(enrol("teacher", course, Enrolment.Role.TEACHER).person))
    operator.force_login(User.objects.create_superuser("operator"))

    def time_all() -> dict[str, Timing]:
        return {page: timing for page in pages if (timing := time_page(clients, page))}

    first, started = time_all(), time.perf_counter()
    add_students(course, students - small, turns // students)
    print(f"From {small} to {students} students, with {turns} turns: filled in {time.perf_counter() - started:.0f} s.")
    return [first, time_all()]


def report(small: dict[str, Timing], large: dict[str, Timing]) -> int:
    """Returns how many pages missed a target."""
    misses = 0
    print("   small class     large class")
    for page, after in sorted(large.items(), key=lambda each: each[1], reverse=True):
        before = small.get(page, after)
        faults = " SLOW" * (after.seconds > MOST_SECONDS) + " MORE QUERIES" * (after.queries > before.queries)
        misses += bool(faults)
        print(*(f"{1000 * each.seconds:5.0f} ms {each.queries:3} q " for each in (before, after)), page + faults)
    print(f"{len(large)} pages; {misses} took over {MOST_SECONDS:.0f} s or needed more queries for more students.")
    return misses


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--turns", type=int, default=200_000)
    options = parser.parse_args()
    os.environ["ELA_CHAT_MODEL"] = "none"
    with throw_away_database():
        sys.exit(bool(report(*measure(options.students, options.turns))))
