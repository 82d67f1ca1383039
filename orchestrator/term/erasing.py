"""Erasing everything that is held about one person in one course."""

from functools import partial

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from courses.locking import lock_person_if_any
from courses.models import Charge, Enrolment, Erasure, InboxItem, Person
from learners.models import Switches
from learners.models.xapi import XapiVoiding
from orchestrator.models import Job
from orchestrator.turns import doorbell
from rl.models import Reward
from storage.leases import OPEN_STATUSES, Status


@transaction.atomic
def erase_enrolment(enrolment: Enrolment) -> None:
    """What stays is about nobody: the Q-table's counts, the survey's tallies and the amounts spent.

    So does the audit log, whose number for the enrolment then leads to nobody.
    """
    if stop_work_of(enrolment):
        delete_enrolment(enrolment)
        forget_if_unenrolled(enrolment.person)


def stop_work_of(enrolment: Enrolment) -> bool:
    """First of all in the transaction that erases. False if the enrolment has gone already."""
    # The lock under which messages are accepted, so that none slips in behind this.
    lock_person_if_any(enrolment.person_id)
    still_open = enrolment.turns.filter(status__in=OPEN_STATUSES)
    for turn_id in still_open.values_list("pk", flat=True):
        transaction.on_commit(partial(doorbell.ring, doorbell.stop_bell(turn_id)))
    # This waits for a worker that is committing, and takes the lease from any other.
    still_open.update(status=Status.CANCELLED, due_at=None)
    return Enrolment.objects.select_for_update().filter(pk=enrolment.pk).first() is not None


def delete_enrolment(enrolment: Enrolment) -> None:
    """After `stop_work_of`. The account stays."""
    course, person = enrolment.course, enrolment.person
    for stand_in in course.enrolments.filter(previewer=person):
        erase_enrolment(stand_in)
    # Or else their sender could bring them back by sending them again.
    statements = enrolment.xapi_statements.values_list("statement_id", flat=True)
    voidings = [XapiVoiding(course=course, statement_id=each) for each in statements]
    XapiVoiding.objects.bulk_create(voidings, ignore_conflicts=True)
    _delete_console_history(enrolment)
    Enrolment.objects.filter(pk=enrolment.pk).delete()

    # These point at the person, so they do not go with the enrolment.
    InboxItem.objects.filter(course=course, student=person).delete()
    Reward.objects.filter(course=course, student=person).delete()
    Charge.objects.filter(course=course, person=person).update(person=None, turn_id=None)
    Job.objects.filter(course=course).update(contents="", keeps_contents=False)  # a trace may quote what its job read

    if person.moodle_id and not (enrolment.erased_at and person.moodle_id in Erasure.moodle_ids_in(course)):
        Erasure.objects.create(course=course, moodle_id=str(person.moodle_id))


@transaction.atomic
def forget_if_unenrolled(known: Person) -> None:
    """Someone who has refused something keeps a bare account, so that the refusal holds in their next course."""
    person = Person.objects.select_for_update().filter(pk=known.pk).first()
    if person is None or person.enrolments.exists():
        return
    if (user := person.console_user) and not user.is_superuser:
        user.delete()
    refusal = Q(memory=False) | Q(risk_scoring=False) | Q(trials=False)
    if Switches.objects.filter(refusal, person=person).exists():
        Person.objects.filter(pk=person.pk).update(full_name="", email="", time_zone="")
        person.attempt_locks.all().delete()
    else:
        person.delete()


def _delete_console_history(enrolment: Enrolment) -> None:
    """Django's own log names what an operator changed."""
    history = LogEntry.objects.filter(content_type__app_label="courses")
    tokens = [str(pk) for pk in enrolment.tokens.values_list("pk", flat=True)]
    own = Q(content_type__model="enrolment", object_id=str(enrolment.pk))
    history.filter(own | Q(content_type__model="accesstoken", object_id__in=tokens)).delete()
