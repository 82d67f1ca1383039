"""Telling a student, through Moodle, that a teacher has replied. Only their id and the course's are sent."""

from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext_noop

from courses.models import Enrolment
from courses.moodle import moodle_of
from moodle_client import errors
from moodle_client.notifications import notify_of_reply
from orchestrator.models.outbox import OutboxItem
from orchestrator.outbox.errors import NotNeeded, TryLater, Undeliverable
from storage.connections import release_connection


def can_be_notified(student: Enrolment) -> bool:
    site = student.course.site
    return bool(site.has_plugin and student.course.moodle_id and student.person.moodle_id and moodle_of(site))


def notify_student(item: OutboxItem) -> None:
    if item.reply.read_at:
        raise NotNeeded(gettext_noop("The student had already read it."))
    student = item.reply.handoff.conversation.enrolment
    moodle, course_id, user_id = moodle_of(item.site), student.course.moodle_id, student.person.moodle_id
    if not (moodle and course_id and user_id):
        raise Undeliverable(gettext_noop("The tutor is no longer connected to Moodle."))
    client = replace(moodle.records, timeout=settings.LEASE_SECONDS / 2, retries=0)
    release_connection()
    try:
        sent = notify_of_reply(client, course_id, user_id)
    except (errors.BadParameter, errors.NoPermission, errors.NotFound) as error:
        raise Undeliverable(str(error)) from None
    except errors.MoodleError as error:
        raise TryLater(str(error)) from None
    if not sent:
        raise Undeliverable(gettext_noop("Moodle says that the student can no longer use the tutor in this course."))
