from django.db import transaction

from courses.locking import lock_person_if_any
from learners.models.risk import RiskAlert, RiskEstimate
from learners.paths.forgetting import forget_offers


def lock_person(person_id: int) -> None:
    """Puts a student's scoring wholly before or after their refusal of it."""
    lock_person_if_any(person_id)


@transaction.atomic
def forget_risk(person_id: int) -> None:
    lock_person(person_id)
    RiskEstimate.objects.filter(enrolment__person=person_id).delete()
    RiskAlert.objects.filter(enrolment__person=person_id).delete()
    forget_offers(person_id)
