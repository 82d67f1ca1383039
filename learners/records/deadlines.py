"""A student's deadlines, for what needs nothing else of their records."""

from courses.access import may_use_records
from courses.models import Enrolment
from courses.previews import is_treated_as_student
from domain.records import Activity, Deadline, Link, Occasion, Part, Records
from learners.records.reader import RecordsReader, has_records


def own_deadlines(enrolment: Enrolment, language: str) -> Records | None:
    """None for staff, and for anyone with neither records in Moodle nor coursework outside it."""
    if not is_treated_as_student(enrolment):
        return None
    if has_records(enrolment):
        return RecordsReader(enrolment, language).read([Part.DEADLINES])
    # What is stored of a Moodle course may name work that is hidden from the student.
    return None if enrolment.course.moodle_id else _from_coursework(enrolment)


def _from_coursework(enrolment: Enrolment) -> Records | None:
    course = Link(enrolment.course.title, "")
    if not may_use_records(enrolment):
        return Records(course, declined=True) if enrolment.course.assessments.exists() else None
    if not (submissions := list(enrolment.submissions.select_related("assessment").order_by("due_at", "pk"))):
        return None
    deadlines = [
        Deadline(
            Activity(each.assessment.name, "", each.assessment.module_id, each.assessment.kind),
            each.due_at,
            Occasion.DUE,
        )
        for each in submissions
        if each.due_at and each.submitted_at is None and each.score is None
    ]
    return Records(course, deadlines=deadlines)
