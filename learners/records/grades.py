"""A student's grades, for what needs nothing else of their records."""

from courses.access import may_use_records
from courses.models import Enrolment
from courses.previews import is_treated_as_student
from domain.records import Grade, Gradebook, Link, Part, Records
from learners.records.reader import RecordsReader, has_records


def own_grades(enrolment: Enrolment, language: str) -> Records | None:
    """None for staff, and for anyone with neither records in Moodle nor coursework outside it."""
    if not is_treated_as_student(enrolment):
        return None
    if has_records(enrolment):
        return RecordsReader(enrolment, language).read([Part.GRADES])
    # What is stored of a Moodle course may name work that is hidden from the student.
    if enrolment.course.moodle_id or not enrolment.submissions.exists():
        return None
    course = Link(enrolment.course.title, "")
    if not may_use_records(enrolment):
        return Records(course, declined=True)
    grades = [
        Grade(each.assessment.name, "", mark=round(100 * each.score, 1), out_of=100)
        for each in enrolment.submissions.select_related("assessment").order_by("due_at", "pk")
        if each.score is not None
    ]
    return Records(course, gradebook=Gradebook(open=True, grades=grades))
