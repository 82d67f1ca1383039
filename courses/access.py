"""The one gate for who sees what. Ask it at the time of use; in doubt it is closed."""

from dataclasses import dataclass

from django.db.models import QuerySet

from courses.models import Course, Enrolment, Site
from courses.previews import is_treated_as_student
from courses.verdicts import verdict_for

# Every piece of material names one audience, and whatever is derived from it inherits that audience.
EVERYONE = "everyone"
STAFF = "staff"
_OPEN, _RESTRICTED = "module", "restricted"


def module_audience(module_id: int, *, restricted: bool) -> str:
    """Those whom Moodle lets open this course module."""
    return f"{_RESTRICTED if restricted else _OPEN}:{module_id}"


def module_of(audience: str) -> int | None:
    kind, _, module_id = audience.partition(":")
    return int(module_id) if kind in (_OPEN, _RESTRICTED) else None


@dataclass(frozen=True)
class Clearance:
    """The material that one reader may see right now."""

    course_id: int
    audiences: frozenset[str]
    modules: frozenset[int] | None = None  # Moodle's own verdict; None without the plugin, or while Moodle is down

    def admits(self, audience: str) -> bool:
        kind, _, module_id = audience.partition(":")
        if kind not in (_OPEN, _RESTRICTED):
            return audience in self.audiences
        if self.modules is None:
            return kind == _OPEN and EVERYONE in self.audiences
        return int(module_id) in self.modules


def student_clearance(course: Course) -> Clearance:
    """What any student of the course may see."""
    return Clearance(course.pk, frozenset({EVERYONE}))


def clearance_of(enrolment: Enrolment) -> Clearance:
    if not is_enrolled(enrolment):
        return Clearance(enrolment.course_id, frozenset())
    audiences = {EVERYONE} if is_treated_as_student(enrolment) else {EVERYONE, STAFF}
    verdict = verdict_for(enrolment)
    return Clearance(enrolment.course_id, frozenset(audiences), verdict.modules if verdict else None)


def is_enrolled(enrolment: Enrolment) -> bool:
    """Moodle may know of a suspension before the next sync does."""
    if not enrolment.active or (verdict := verdict_for(enrolment)) is None:
        return enrolment.active
    is_visiting_staff = not is_treated_as_student(enrolment) and bool(verdict.modules)  # such as an administrator
    return verdict.enrolled or is_visiting_staff


def may_use_records(enrolment: Enrolment) -> bool:
    """Whether the tutor may read or use this person's deadlines, submissions, grades and progress."""
    return enrolment.course.site.consent_rule == Site.Consent.INSTITUTION or bool(enrolment.person.records_consent)


def courses_taught_by(console_user_id: int) -> QuerySet[Course]:
    return Course.objects.filter(
        enrolments__person__console_user=console_user_id,
        enrolments__role=Enrolment.Role.TEACHER,
        enrolments__active=True,
    )
