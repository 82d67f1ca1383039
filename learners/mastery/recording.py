"""Every change to evidence. Each leaves mastery equal to a replay of what remains."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from courses.models import Course, Enrolment
from knowledge.models import Concept
from learners.mastery.replaying import extend, lock, replay
from learners.models.mastery import Evidence, Source, TracingFit

evidence_recorded = Signal()  # with `enrolment` and `observation`; for new evidence only, inside its transaction


@dataclass(frozen=True)
class Observation:
    source: Source
    key: str
    item: str
    concept_ids: Sequence[int]
    score: float
    at: datetime
    aided: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.score <= 1:
            raise ValueError(f"A score is from 0 to 1, not {self.score}.")


@transaction.atomic
def record_evidence(enrolment: Enrolment, observation: Observation) -> bool:
    """True if it is new. The same source and key counts once; a changed score or concepts replace the old ones."""
    lock(enrolment.pk)
    score, concept_ids = observation.score, _own_concepts(enrolment.course_id, observation.concept_ids)
    known = enrolment.evidence.filter(source=observation.source, key=observation.key)
    if stored := known.values_list("score", "concept_ids").first():
        if stored != (score, concept_ids):
            known.update(score=score, concept_ids=concept_ids, changed_at=timezone.now())
            replay(enrolment)
        return False
    row = enrolment.evidence.create(**{**vars(observation), "concept_ids": concept_ids})
    extend(enrolment, row)
    evidence_recorded.send(Evidence, enrolment=enrolment, observation=observation)
    return True


@transaction.atomic
def remap_item(course: Course, item: str, concept_ids: Sequence[int]) -> None:
    """Make every answer to the item bear on these concepts."""
    concept_ids = _own_concepts(course.pk, concept_ids)
    rows = Evidence.objects.filter(enrolment__course=course, item=item).exclude(concept_ids=concept_ids)
    for enrolment in _owners(rows):
        lock(enrolment.pk)
        enrolment.evidence.filter(item=item).update(concept_ids=concept_ids, changed_at=timezone.now())
        replay(enrolment)


@transaction.atomic
def follow_merge(concept: Concept) -> None:
    """Make the answers on a concept that has been merged bear on the one that was kept."""
    kept = concept.merged_into_id
    for enrolment in Enrolment.objects.filter(masteries__concept=concept).order_by("pk") if kept else ():
        lock(enrolment.pk)
        rows = [row for row in enrolment.evidence.all() if concept.pk in row.concept_ids]
        for row in rows:
            row.concept_ids, row.changed_at = sorted({*row.concept_ids, kept} - {concept.pk}), timezone.now()
        Evidence.objects.bulk_update(rows, ["concept_ids", "changed_at"])
        replay(enrolment)


@transaction.atomic
def withdraw_evidence(enrolments: QuerySet[Enrolment], source: Source, keys: Iterable[str] | None = None) -> None:
    """Forget these students' evidence from a source: all of it, or what has these keys."""
    rows = (
        Evidence.objects.filter(source=source)
        if keys is None
        else Evidence.objects.filter(source=source, key__in=list(keys))
    )
    owners = _owners(rows.filter(enrolment__in=enrolments))
    for enrolment in owners:
        lock(enrolment.pk)
        rows.filter(enrolment=enrolment).delete()
        replay(enrolment)
    TracingFit.objects.filter(course__in={enrolment.course_id for enrolment in owners}).update(read_at=None)


def _owners(rows: QuerySet[Evidence]) -> list[Enrolment]:
    """In a fixed order, so that two transactions cannot each wait for the other's lock."""
    return list(Enrolment.objects.filter(pk__in=rows.values("enrolment")).order_by("pk"))


def _own_concepts(course_id: int, concept_ids: Sequence[int]) -> list[int]:
    """A merged concept stands for the one that was kept, as a quiz question or an activity may still name it."""
    concepts = Concept.objects.filter(course=course_id, pk__in=concept_ids)
    return sorted({kept or pk for pk, kept in concepts.values_list("pk", "merged_into")})
