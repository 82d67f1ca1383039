"""A made-up class for the demo, in which one student has fallen behind. Risk and path are then computed for real."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from courses.access import student_clearance
from courses.models import Course, Enrolment
from courses.roster import enrol
from learners.activity import Event, record_events
from learners.activity.timing import OTHER, VIEW
from learners.coursework.keeping import keep_assessments, keep_work
from learners.items import usable_items
from learners.mastery import Observation, Source, record_evidence
from learners.models import Assessment
from moodle_client.coursework import Standing, StudentWork, Work

STRUGGLING = "demo-struggling-student"
CLASSMATES = 4

# Each piece of work: its name, the days since it was due, and the struggling student's days late and score
_WORK = [
    ("Demo exercise 1: kinds of cost", 35, 0, 0.6),
    ("Demo exercise 2: fixed and variable costs", 24, 4, 0.35),
    ("Demo exercise 3: overhead", 14, None, None),
    ("Demo exercise 4: break-even", 4, None, None),
    ("Demo exercise 5: the break-even point", -6, None, None),
]
_ANSWERS = {
    "cost accounting": [1, 1, 1],
    "direct cost": [1, 1, 1],
    "fixed cost": [1, 0, 0],
    "overhead": [0, 1, 0, 0],
    "contribution margin": [0, 0, 0],
    "break-even point": [0, 0],
}
# Each file that they opened: the days since, and the minutes that they stayed
_VIEWS = {"00-syllabus.md": (44, 3), "01-cost-accounting.md": (38, 5), "02-fixed-and-variable-costs.md": (22, 2)}


@transaction.atomic
def add_demo_class(course: Course) -> tuple[Enrolment, bool]:
    """The struggling student, and whether the class is new. A second start leaves it as the visitor left it."""
    student, now = enrol(STRUGGLING, course), timezone.now().replace(microsecond=0)
    if student.submissions.exists():
        return student, False
    works = [
        Work(id=number, modname="assign", name=name, weight=0.075, due=_stamp(now, days))
        for number, (name, days, *_) in enumerate(_WORK, start=1)
    ]
    assessments = keep_assessments(course, works)
    _hand_in(student, assessments, [(late, score) for *_, late, score in _WORK], now)
    _read(student, now)
    _practise(student, now)
    for number in range(1, CLASSMATES + 1):
        classmate = enrol(f"demo-classmate-{number}", course)
        results = [(-number / 2, 0.7 + number / 20) if days > 0 else (None, None) for _, days, *_ in _WORK]
        _hand_in(classmate, assessments, results, now)
        record_events(classmate, [Event(OTHER, now - timedelta(days=days)) for days in range(1, 45, 2 + number % 2)])
    return student, True


def _hand_in(
    student: Enrolment,
    assessments: dict[int, Assessment],
    results: Sequence[tuple[float | None, float | None]],
    now: datetime,
) -> None:
    standings = []
    for number, ((_, days, *_), (late, score)) in enumerate(zip(_WORK, results, strict=True), start=1):
        submitted, graded = (0, 0) if late is None else (_stamp(now, days - late), _stamp(now, days - late - 2))
        standings.append(
            Standing(module=number, due=_stamp(now, days), submitted=submitted, score=score, graded=graded)
        )
    keep_work(student, assessments, StudentWork(user=0, enrolled=True, submissions=standings, completed=[]))


def _read(student: Enrolment, now: datetime) -> None:
    for document in student.course.documents.filter(name__in=_VIEWS):
        days, minutes = _VIEWS[document.name]
        opened = now - timedelta(days=days)
        left = Event(OTHER, opened + timedelta(minutes=minutes))
        record_events(student, [Event(VIEW, opened, document_id=document.pk), left])


def _practise(student: Enrolment, now: datetime) -> None:
    items, at = usable_items(student_clearance(student.course)), now - timedelta(days=20)
    concepts = dict(student.course.concepts.filter(name__in=_ANSWERS).values_list("pk", "name"))
    for pk, name in concepts.items():
        questions = cycle(item.evidence_key for item in items if item.concept_id == pk)
        for number, (item, score) in enumerate(zip(questions, _ANSWERS[name], strict=False)):
            at += timedelta(minutes=2)
            record_evidence(student, Observation(Source.PRACTICE, f"demo:{pk}:{number}", item, [pk], score, at))


def _stamp(now: datetime, days_ago: float) -> int:
    return int((now - timedelta(days=days_ago)).timestamp())
