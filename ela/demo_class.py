"""A made-up class for the demo, in which one student has fallen behind. Risk and path are then computed for real."""

from datetime import datetime, timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from courses.access import student_clearance
from courses.models import Course, Enrolment
from courses.roster import enrol
from ela.demo_coursework import DAYS_SINCE_DUE, Result, hand_in, set_exercises
from learners.activity import Event, record_events
from learners.activity.timing import OTHER, VIEW
from learners.items import usable_items
from learners.mastery import Observation, Source, record_evidence

STRUGGLING = "demo-struggling-student"
CLASSMATES = 4

_RESULTS: list[Result] = [(0, 0.6), (4, 0.35), None, None, None]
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
    assessments = set_exercises(course, now)
    hand_in(student, assessments, _RESULTS, now)
    _read(student, now)
    _practise(student, now)
    for number in range(1, CLASSMATES + 1):
        classmate = enrol(f"demo-classmate-{number}", course)
        results = [(-number / 2, 0.7 + number / 20) if days > 0 else None for days in DAYS_SINCE_DUE.values()]
        hand_in(classmate, assessments, results, now)
        record_events(classmate, [Event(OTHER, now - timedelta(days=days)) for days in range(1, 45, 2 + number % 2)])
    return student, True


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
