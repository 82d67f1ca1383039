"""Tools that read the caller's own learner data: with consent, and never without an entry in the audit log."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel

from chat.api.problems import Problem
from chat.mcp.caller import Caller
from chat.mcp.limits import admit_look_up
from chat.mcp.offers import Arguments, Offer
from courses.access import may_use_records
from courses.previews import is_treated_as_student
from domain.records import Occasion, Records
from learners.practice import Outlook, progress_of
from learners.records.deadlines import own_deadlines
from learners.records.grades import own_grades
from toolbox import audit


class Deadline(BaseModel):
    name: str
    url: str
    at: datetime
    occasion: Occasion
    overdue: bool


class Deadlines(BaseModel):
    deadlines: list[Deadline]
    time_zone: str
    as_of: datetime | None  # set when kept facts stand in for Moodle's


class Grade(BaseModel):
    name: str
    url: str
    mark: float | str | None
    out_of: float | None
    feedback: str


class Grades(BaseModel):
    grades: list[Grade]
    as_of: datetime | None


class Concept(BaseModel):
    name: str
    mastery: float | None
    answers: int
    established: bool
    due_for_review: bool


class Mastery(BaseModel):
    concepts: list[Concept]


def my_deadlines(caller: Caller, arguments: Arguments) -> Deadlines:
    _admit(caller, "my_deadlines")
    records, zone = _some(own_deadlines(caller.enrolment, caller.language)), caller.enrolment.time_zone
    if records.deadlines is None:
        raise _unavailable()
    deadlines = [
        Deadline(
            name=each.activity.name,
            url=each.activity.url,
            at=each.at.astimezone(zone),
            occasion=each.occasion,
            overdue=each.is_overdue(timezone.now()),
        )
        for each in records.deadlines
    ]
    return Deadlines(deadlines=deadlines, time_zone=zone.key, as_of=records.kept_since)


def my_grades(caller: Caller, arguments: Arguments) -> Grades:
    _admit(caller, "my_grades")
    records = _some(own_grades(caller.enrolment, caller.language))
    if records.gradebook is None:
        raise _unavailable()
    if not records.gradebook.open:
        raise Problem(403, "grades-hidden", _("This course does not show grades to students."))
    grades = [Grade.model_validate(grade, from_attributes=True) for grade in records.gradebook.grades]
    return Grades(grades=grades, as_of=records.kept_since)


def my_mastery(caller: Caller, arguments: Arguments) -> Mastery:
    _admit(caller, "my_mastery")
    concepts = [
        Concept(
            name=each.name,
            mastery=each.mastery and round(each.mastery, 2),
            answers=each.answers,
            established=each.established,
            due_for_review=each.due,
        )
        for each in progress_of(Outlook(caller.enrolment))
    ]
    return Mastery(concepts=concepts)


def _admit(caller: Caller, tool: str) -> None:
    admit_look_up(caller.enrolment)
    is_allowed = may_use_records(caller.enrolment)
    audit.record(caller.enrolment, tool, audit.Action.READ if is_allowed else audit.Action.REFUSED, audit.Channel.MCP)
    if not is_allowed:
        detail = _("You have not agreed to the use of your records. You can do so in the tutor's chat page.")
        raise Problem(403, "no-consent", detail)


def _some(records: Records | None) -> Records:
    if records is None:
        raise Problem(404, "no-records", _("The tutor holds no academic record for you."))
    return records


def _unavailable() -> Problem:
    return Problem(503, "unavailable", _("Moodle is not answering. Try again in a few minutes."))


def _is_student(caller: Caller) -> bool:
    return is_treated_as_student(caller.enrolment)


TOOLS = [
    Offer(
        my_deadlines,
        gettext_noop("My deadlines"),
        gettext_noop("Lists the dates of the student's unfinished work, soonest first, in their time zone."),
        _is_student,
    ),
    Offer(
        my_grades,
        gettext_noop("My grades"),
        gettext_noop("Lists the student's released grades in this course, with the teacher's feedback."),
        _is_student,
    ),
    Offer(
        my_mastery,
        gettext_noop("My mastery"),
        gettext_noop("Estimates the student's mastery of each concept, from 0 to 1. It is null before any practice."),
        _is_student,
    ),
]
