"""A student's deadlines, for what needs nothing else of their records."""

from courses.models import Enrolment
from domain.records import Part, Records
from learners.records.reader import RecordsReader, has_records


def own_deadlines(enrolment: Enrolment, language: str) -> Records | None:
    """None for staff, and for anyone whom Moodle does not know."""
    if enrolment.role != Enrolment.Role.STUDENT or not has_records(enrolment):
        return None
    return RecordsReader(enrolment, language).read([Part.DEADLINES])
