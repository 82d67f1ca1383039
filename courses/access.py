"""The one gate for who sees what. Ask it at the time of use; in doubt it is closed."""

from dataclasses import dataclass

from django.db.models import QuerySet

from courses.models import Course, Enrolment

# Every piece of material names one audience, and whatever is derived from it inherits that audience.
EVERYONE = "everyone"
STAFF = "staff"


@dataclass(frozen=True)
class Clearance:
    """The material that one reader may see right now."""

    course_id: int
    audiences: frozenset[str]


def student_clearance(course: Course) -> Clearance:
    """What any student of the course may see."""
    return Clearance(course.pk, frozenset({EVERYONE}))


def clearance_of(enrolment: Enrolment) -> Clearance:
    if not enrolment.active:
        return Clearance(enrolment.course_id, frozenset())
    audiences = {EVERYONE, STAFF} if enrolment.role == Enrolment.Role.TEACHER else {EVERYONE}
    return Clearance(enrolment.course_id, frozenset(audiences))


def courses_taught_by(console_user_id: int) -> QuerySet[Course]:
    return Course.objects.filter(
        enrolments__person__console_user=console_user_id,
        enrolments__role=Enrolment.Role.TEACHER,
        enrolments__active=True,
    )
