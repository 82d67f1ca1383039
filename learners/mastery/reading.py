"""What the tutor asks about a student. Callers pass concepts through the access gate before showing them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from courses.models import Enrolment
from learners.mastery.replaying import IN_ORDER, answer_of
from learners.models.mastery import Mastery, TracingFit
from learners.tracing.bkt import Parameters
from learners.tracing.model import Model
from learners.tracing.predictor import Predictor
from storage.prepared import prepared

ESTABLISHED_FROM = 2.5  # three answers, of which one may be aided


@dataclass(frozen=True)
class Standing:
    probability: float
    answers: int
    is_established: bool
    failures_in_a_row: int
    last_at: datetime


def standings(enrolment_id: int, concept_ids: Iterable[int] | None = None) -> dict[int, Standing]:
    """Concepts without evidence are absent."""
    rows = (
        Mastery.objects.filter(enrolment=enrolment_id)
        if concept_ids is None
        else _of_concepts(enrolment_id, tuple(concept_ids))
    )
    return {
        row.concept_id: Standing(
            row.probability, row.answers, row.weight >= ESTABLISHED_FROM, row.failures_in_a_row, row.last_at
        )
        for row in rows
    }


@prepared
def _of_concepts(enrolment_id: int, concept_ids: tuple[int, ...]) -> QuerySet[Mastery]:
    return Mastery.objects.filter(enrolment=enrolment_id, concept__id__in=concept_ids)


def chances(enrolment: Enrolment, pairs: Iterable[tuple[int | None, str]]) -> list[float]:
    """Of a right answer to each (concept id, item), if it were asked next."""
    history = [answer_of(row) for row in enrolment.evidence.order_by(*IN_ORDER)]
    questions = [(() if concept_id is None else (str(concept_id),), item) for concept_id, item in pairs]
    return _model(enrolment.course_id).chances(history, questions)


def _model(course_id: int) -> Model:
    if (fit := TracingFit.objects.filter(course=course_id).first()) is None:
        return Model()
    return Model(
        {concept: Parameters(*values) for concept, values in fit.parameters.items()}, Predictor(**fit.predictor)
    )
