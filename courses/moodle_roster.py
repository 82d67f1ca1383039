"""Moodle's people and courses as the tutor's. Within a site, Moodle's id is who they are; names can change hands."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from courses.models import Course, Enrolment, Person, Site
from courses.staff import STAFF_ROLES

_NAME_LENGTH, _FULL_NAME_LENGTH = 100, 200


@transaction.atomic
def moodle_person(site: Site, moodle_id: int, username: str = "", full_name: str = "") -> Person:
    """Find or create the person. Someone whom an operator added under this username becomes them."""
    namesake = site.people.filter(username__iexact=username).first() if username else None
    person = site.people.filter(moodle_id=moodle_id).first()
    if person is None and namesake and namesake.moodle_id is None:
        site.people.filter(pk=namesake.pk).update(moodle_id=moodle_id)
    elif namesake and namesake != person:
        site.people.filter(pk=namesake.pk).update(username=_set_aside(namesake.username, namesake.pk))
    name = {"username": username[:_NAME_LENGTH]} if username else {}
    if full_name.strip():
        name["full_name"] = " ".join(full_name.split())[:_FULL_NAME_LENGTH]
    fresh = {"username": f"#{moodle_id}", **name}
    return site.people.update_or_create(moodle_id=moodle_id, defaults=name, create_defaults=fresh)[0]


@transaction.atomic
def moodle_course(site: Site, moodle_id: int, short_name: str, title: str) -> Course:
    """Find or create the course, which starts switched off. One that was added under this code becomes it.

    Its groups count as separate until a sync has read its group mode.
    """
    code = short_name[:_NAME_LENGTH]
    namesake = site.courses.filter(code__iexact=code).first()
    course = site.courses.filter(moodle_id=moodle_id).first()
    if course is None and namesake and namesake.moodle_id is None:
        site.courses.filter(pk=namesake.pk).update(moodle_id=moodle_id)
    elif namesake and namesake != course:
        site.courses.filter(pk=namesake.pk).update(code=_set_aside(namesake.code, namesake.pk))
    fresh = {"code": code, "title": title[:255], "enabled": False, "separate_groups": True}
    return site.courses.update_or_create(moodle_id=moodle_id, defaults={"code": code}, create_defaults=fresh)[0]


def admit(person: Person, course: Course, role: Enrolment.Role) -> Enrolment:
    """Moodle has just vouched for this person, perhaps before a sync has heard of them."""
    return Enrolment.objects.update_or_create(person=person, course=course, defaults={"role": role, "active": True})[0]


def note_staff_email(enrolment: Enrolment, address: str) -> None:
    """Students' addresses are never kept. One that is already there stays, as its owner may have typed it."""
    person = enrolment.person
    if address and enrolment.role in STAFF_ROLES and not person.email:
        with suppress(ValidationError):
            validate_email(address)
            person.email = address
            person.save(update_fields=["email"])


def _set_aside(name: str, pk: int) -> str:
    suffix = f"#{pk}"
    return name[: _NAME_LENGTH - len(suffix)] + suffix
