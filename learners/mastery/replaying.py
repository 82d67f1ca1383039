"""From evidence rows to mastery rows."""

from collections.abc import Mapping

from django.db import transaction

from courses.models import Course, Enrolment
from learners.models.mastery import Evidence, Mastery, TracingFit
from learners.tracing.answers import AIDED_WEIGHT, PASS_MARK, Answer
from learners.tracing.bkt import DEFAULTS, Parameters, advance

IN_ORDER = ("at", "pk")


def lock(enrolment_id: int) -> None:
    """Whoever changes a student's evidence or mastery holds this until they commit."""
    list(Enrolment.objects.filter(pk=enrolment_id).select_for_update(no_key=True).values_list("pk"))


def answer_of(row: Evidence) -> Answer:
    return Answer(tuple(map(str, row.concept_ids)), row.item, row.score, AIDED_WEIGHT if row.aided else 1.0)


def extend(enrolment: Enrolment, row: Evidence) -> None:
    """Count a new row, under the student's lock."""
    if not row.concept_ids:
        return
    masteries = {each.concept_id: each for each in enrolment.masteries.filter(concept__in=row.concept_ids)}
    if any(row.at < mastery.last_at for mastery in masteries.values()):
        replay(enrolment)
        return
    _apply(row, masteries, _parameters(enrolment.course_id))
    for mastery in masteries.values():
        mastery.save()


def replay(enrolment: Enrolment) -> None:
    """Work out all of a student's mastery afresh, under their lock."""
    masteries: dict[int, Mastery] = {}
    parameters = _parameters(enrolment.course_id)
    for row in enrolment.evidence.order_by(*IN_ORDER):
        _apply(row, masteries, parameters)
    enrolment.masteries.all().delete()
    Mastery.objects.bulk_create(masteries.values())


def rebuild(course: Course) -> None:
    """One student at a time, so that nobody's answer waits for the whole class."""
    for enrolment in course.enrolments.all():
        with transaction.atomic():
            lock(enrolment.pk)
            replay(enrolment)


def _parameters(course_id: int) -> dict[str, Parameters[float]]:
    stored = TracingFit.objects.filter(course=course_id).values_list("parameters", flat=True).first() or {}
    return {concept: Parameters(*values) for concept, values in stored.items()}


def _apply(row: Evidence, masteries: dict[int, Mastery], parameters: Mapping[str, Parameters[float]]) -> None:
    answer = answer_of(row)
    for concept_id in row.concept_ids:
        if concept_id not in masteries:
            masteries[concept_id] = Mastery(enrolment_id=row.enrolment_id, concept_id=concept_id)
        mastery = masteries[concept_id]
        before = mastery.probability if mastery.answers else None
        mastery.probability = advance(parameters.get(str(concept_id), DEFAULTS), before, answer.score, answer.weight)
        mastery.answers += 1
        mastery.weight += answer.weight
        mastery.failures_in_a_row = 0 if answer.score >= PASS_MARK else mastery.failures_in_a_row + 1
        mastery.last_at = row.at
