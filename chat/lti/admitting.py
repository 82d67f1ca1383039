"""A verified launch as a person in a course."""

from django.db import transaction
from django.db.models import Q

from chat.lti.claims import Claims
from chat.lti.refusal import Refusal
from courses.models import Course, Enrolment, Person, Site
from courses.moodle import moodle_of
from courses.moodle_roster import admit, moodle_course, moodle_person, note_staff_email
from orchestrator.tasks import request_sync

Role = Enrolment.Role


def admit_launch(site: Site, claims: Claims) -> Enrolment:
    """Adding the activity is the teacher's switch, so anyone's launch switches on a course that is new to the tutor."""
    synced = moodle_of(site) is not None
    with transaction.atomic():
        is_new = not _is_known(site, claims)
        course = _course(site, claims, synced=synced)
        person = _person(site, claims)
        role = _role(person, course, claims, synced=synced)
        switches_on = is_new or (claims.is_instructor and role != Role.ASSISTANT)
        if not (course.enabled or switches_on):
            raise Refusal("switched_off")
        if not course.enabled:
            course.enabled = True
            course.save(update_fields=["enabled"])
        enrolment = admit(person, course, role)
        note_staff_email(enrolment, claims.email)
    if switches_on and synced:
        request_sync(course)
    return enrolment


def _is_known(site: Site, claims: Claims) -> bool:
    added_by_an_operator = Q(moodle_id=None, code__iexact=claims.course_code)
    return site.courses.filter(Q(moodle_id=claims.course_id) | added_by_an_operator).exists()


def _course(site: Site, claims: Claims, *, synced: bool) -> Course:
    """A launch glues a name's translations together, so it does not rename what a sync names."""
    if synced and (course := site.courses.filter(moodle_id=claims.course_id).first()):
        return course
    course = moodle_course(site, claims.course_id, claims.course_code, claims.course_title)
    if course.separate_groups and not (synced or site.has_plugin or course.synced_at):
        course.separate_groups = False  # no sync will ever bring groups, so an assistant would see nobody
        course.save(update_fields=["separate_groups"])
    return course


def _person(site: Site, claims: Claims) -> Person:
    person = moodle_person(site, claims.user_id, claims.username, claims.name)
    # Moodle sends a variable that it does not know back as it is.
    if claims.time_zone not in ("", person.time_zone) and not claims.time_zone.startswith("$"):
        person.time_zone = claims.time_zone[:64]
        person.save(update_fields=["time_zone"])
    return person


def _role(person: Person, course: Course, claims: Claims, *, synced: bool) -> Enrolment.Role:
    """A launch calls non-editing teachers instructors too, so a sync or an operator knows better."""
    current = person.enrolments.filter(course=course, active=True).first()
    if current and (synced or (claims.is_instructor and current.role == Role.ASSISTANT)):
        return Role(current.role)
    return Role.TEACHER if claims.is_instructor else Role.STUDENT
