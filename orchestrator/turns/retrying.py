"""Giving a failed turn another attempt. It was not charged, and is charged once if this one succeeds."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from courses.exam_lock import lock_of
from courses.locking import lock_person
from orchestrator.models import Run, Turn
from orchestrator.tasks import wake_worker
from orchestrator.turns.running import MAX_ATTEMPTS
from storage.leases import Status, one_lease_from_now


class CannotRetry(Exception):
    pass


def obstacle_to_retrying(run: Run) -> str:
    turn = Turn.objects.select_related("conversation", "enrolment__course").get(pk=run.turn_id)
    if (turn.status, turn.attempt) != (Status.FAILED, run.attempt):
        return _("This message has already been tried again.")
    if turn.conversation.deleted_at:
        return _("The conversation was deleted, so there is no message to answer.")
    if not turn.enrolment.active:
        return _("The student has left the course.")
    if turn.enrolment.course.simulated:
        return _("This class is simulated, so its messages are not sent to a real model.")
    if turn.attempt >= MAX_ATTEMPTS:
        return _("This message has used all its attempts. The student can send it again.")
    return ""


def retry(run: Run) -> None:
    enrolment = run.turn.enrolment
    if lock_of(enrolment):  # may ask Moodle, so before any row is locked
        raise CannotRetry(_("The tutor is closed to this student during an exam. Try again afterwards."))
    with transaction.atomic():
        # The lock under which a conversation is erased. It also makes a second click wait for the first.
        lock_person(enrolment.person_id)
        if obstacle := obstacle_to_retrying(run):
            raise CannotRetry(obstacle)
        Turn.objects.filter(pk=run.turn_id).update(
            status=Status.QUEUED, due_at=one_lease_from_now(), finished_at=None, reply="", outcome="", stage=""
        )
        run.turn.events.all().delete()  # or a stream would end at the old `failed`
        transaction.on_commit(partial(wake_worker, run.turn_id))
