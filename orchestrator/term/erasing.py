"""Erasing everything that is held about one person in one course."""

from django.db import transaction
from django.db.models import Q

from courses.models import Charge, Enrolment, Erasure, InboxItem, Person
from learners.models import Switches
from orchestrator.models import Job
from rl.models import Reward


@transaction.atomic
def erase_enrolment(enrolment: Enrolment) -> None:
    """What stays is about nobody: the Q-table's counts, the survey's tallies and the amounts spent.

    So does the audit log, whose number for the enrolment then leads to nobody.
    """
    # The lock under which messages are accepted, so that none slips in behind this.
    person = Person.objects.select_for_update().filter(pk=enrolment.person_id).first()
    if person is None:
        return
    course = enrolment.course
    for stand_in in course.enrolments.filter(previewer=person):
        erase_enrolment(stand_in)
    Enrolment.objects.filter(pk=enrolment.pk).delete()

    # These point at the person, so they do not go with the enrolment.
    InboxItem.objects.filter(course=course, student=person).delete()
    Reward.objects.filter(course=course, student=person).delete()
    Charge.objects.filter(course=course, person=person).update(person=None, turn_id=None)
    Job.objects.filter(course=course).update(contents="")  # a trace may quote what its job read

    if person.moodle_id:
        Erasure.objects.create(course=course, moodle_id=str(person.moodle_id))
    if not person.enrolments.exists():
        _forget(person)


def _forget(person: Person) -> None:
    """Someone who has refused something keeps a bare account, so that the refusal holds in their next course."""
    if (user := person.console_user) and not user.is_superuser:
        user.delete()
    refusal = Q(memory=False) | Q(risk_scoring=False) | Q(trials=False)
    if Switches.objects.filter(refusal, person=person).exists():
        Person.objects.filter(pk=person.pk).update(full_name="", email="", time_zone="")
        person.attempt_locks.all().delete()
    else:
        person.delete()
