"""What a person can switch off and still chat. Ask at the time of use."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q, QuerySet

from courses.models import Enrolment, Person
from learners.models import Note, Switches, Taste
from learners.risk.forgetting import forget_risk
from storage.prepared import prepared


def may_score_risk(person_id: int) -> bool:
    return not Switches.objects.filter(person=person_id, risk_scoring=False).exists()


def may_run_trials(person_id: int) -> bool:
    return not _spared_trials(person_id)


@prepared
def _spared_trials(person_id: int) -> QuerySet[Person, tuple[int]]:
    spared = Q(switches__trials=False) | Q(enrolments__role=Enrolment.Role.PREVIEW)
    return Person.objects.filter(spared, pk=person_id).values_list("pk")


def open_to_risk_scoring(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    return enrolments.exclude(person__switches__risk_scoring=False)


@transaction.atomic
def set_switches(person_id: int, positions: Mapping[str, bool]) -> None:
    switches, _ = Switches.objects.update_or_create(person_id=person_id, defaults=dict(positions))
    if not switches.memory:
        Note.objects.filter(enrolment__person=person_id).delete()
    if not switches.risk_scoring:
        forget_risk(person_id)


def taste_and_switches(enrolment: Enrolment) -> tuple[Taste, Switches]:
    """In one query. Those who never changed anything get the defaults, unsaved."""
    row = next(iter(_with_taste_and_switches(enrolment.pk)), None)
    return getattr(row, "taste", Taste()), getattr(row and row.person, "switches", Switches())


@prepared
def _with_taste_and_switches(enrolment_id: int) -> QuerySet[Enrolment]:
    return Enrolment.objects.select_related("taste", "person__switches").filter(pk=enrolment_id)
