from django.db import transaction

from courses.models import Person
from learners.models.risk import RiskAlert, RiskEstimate
from learners.paths.forgetting import forget_offers


def lock_person(person_id: int) -> None:
    """Puts a student's scoring wholly before or after their refusal of it."""
    list(Person.objects.filter(pk=person_id).select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def forget_risk(person_id: int) -> None:
    lock_person(person_id)
    RiskEstimate.objects.filter(enrolment__person=person_id).delete()
    RiskAlert.objects.filter(enrolment__person=person_id).delete()
    forget_offers(person_id)
