"""The exercises that the demo's made-up students hand in."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from courses.models import Course, Enrolment
from learners.coursework.keeping import keep_assessments, keep_work
from learners.models import Assessment
from moodle_client.coursework import Standing, StudentWork, Work

DAYS_SINCE_DUE = {
    "Demo exercise 1: kinds of cost": 35,
    "Demo exercise 2: fixed and variable costs": 24,
    "Demo exercise 3: overhead": 14,
    "Demo exercise 4: break-even": 4,
    "Demo exercise 5: the break-even point": -6,
}
DAYS_TO_MARK = 2

Result = tuple[float, float] | None  # days late and score, if it was handed in


def set_exercises(course: Course, now: datetime) -> dict[int, Assessment]:
    works = [
        Work(id=number, modname="assign", name=name, weight=0.075, due=_stamp(now, days))
        for number, (name, days) in enumerate(DAYS_SINCE_DUE.items(), start=1)
    ]
    return keep_assessments(course, works)


def hand_in(student: Enrolment, assessments: dict[int, Assessment], results: Sequence[Result], now: datetime) -> None:
    standings = []
    for number, (days, result) in enumerate(zip(DAYS_SINCE_DUE.values(), results, strict=True), start=1):
        submitted, graded, score = 0, 0, None
        if result:
            late, score = result
            submitted, graded = _stamp(now, days - late), _stamp(now, days - late - DAYS_TO_MARK)
        standings.append(
            Standing(module=number, due=_stamp(now, days), submitted=submitted, score=score, graded=graded)
        )
    keep_work(student, assessments, StudentWork(user=0, enrolled=True, submissions=standings, completed=[]))


def _stamp(now: datetime, days_ago: float) -> int:
    return int((now - timedelta(days=days_ago)).timestamp())
