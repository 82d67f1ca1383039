"""The simulated class's course, from empty to finished."""

from django.core.management import CommandError
from django.db import transaction

from console.frame.simulated import UNFINISHED_TITLE
from courses.models import Course, Enrolment, Person, Site
from courses.roster import enrol
from rl.models import Policy

CODE = "ACC100-SIM"  # the console opens the first course by code
TITLE = "Cost Accounting (simulated class)"
TEACHER = "demo-teacher"
STUDENT_PREFIX = "sim-"


@transaction.atomic
def simulated_course() -> Course:
    """Made empty if there is none. It is switched off until finished, so that no worker schedules jobs for it."""
    site = Site.default()
    course = site.courses.filter(code__iexact=CODE).first()
    if course is None:
        course = site.courses.create(code=CODE, title=UNFINISHED_TITLE, simulated=True, enabled=False)
        Policy.objects.filter(course=course).update(shares_evidence=False)
        enrol(TEACHER, course, Enrolment.Role.TEACHER)
    if not course.simulated:
        raise CommandError(f"A real course has the simulated class's code, {CODE}. Start with --no-class.")
    return Course.objects.get(pk=course.pk)


def is_finished(course: Course) -> bool:
    return course.title != UNFINISHED_TITLE


def emptied(course: Course) -> Course:
    """Without what an interrupted start left. One student at a time, as the server waits for each transaction."""
    if course.starts_at is None:
        return course
    for person in Person.objects.filter(enrolments__course=course):
        if person.username.startswith(STUDENT_PREFIX):
            person.delete()
    with transaction.atomic():
        course.delete()
        return simulated_course()


def finish(course: Course) -> None:
    course.title, course.enabled = TITLE, True
    course.save(update_fields=["title", "enabled"])
