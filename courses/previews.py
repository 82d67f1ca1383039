"""A teacher's stand-in student, who is treated as a student and counted nowhere."""

import secrets

from django.contrib.auth import get_user_model
from django.db import transaction

from courses.models import Course, Enrolment, Person, Preview
from domain.vocabulary import Level


def is_preview(enrolment: Enrolment) -> bool:
    return enrolment.role == Enrolment.Role.PREVIEW


def is_treated_as_student(enrolment: Enrolment) -> bool:
    """For what someone sees and may do. Whatever counts students compares the role itself."""
    return enrolment.role in (Enrolment.Role.STUDENT, Enrolment.Role.PREVIEW)


def previewed_level(enrolment: Enrolment) -> Level | None:
    return Level(enrolment.preview.level) if is_preview(enrolment) else None


def preview_of(user_id: int, course: Course) -> Preview | None:
    return Preview.objects.select_related("stand_in").filter(user=user_id, stand_in__course=course).first()


@transaction.atomic
def start_preview(user_id: int, course: Course, level: Level) -> Preview:
    """The earlier stand-in is deleted with all that the tutor knew of it. Only its costs stay, for the cap."""
    get_user_model().objects.select_for_update().get(pk=user_id)  # a double click must not leave two
    person = Person.objects.create(site=course.site, username=f"preview-{secrets.token_hex(6)}")
    if earlier := preview_of(user_id, course):
        earlier.stand_in.person.charges.update(person=person)
        earlier.stand_in.person.delete()
    previewer = Person.objects.filter(console_user=user_id).first()  # an operator may have none
    stand_in = Enrolment.objects.create(person=person, course=course, role=Enrolment.Role.PREVIEW, previewer=previewer)
    return Preview.objects.create(stand_in=stand_in, user_id=user_id, level=level)
