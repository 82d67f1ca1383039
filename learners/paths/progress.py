"""Ticking off steps: by the student, by their activity and by their answers. The path adapts when it is next read."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from courses.models import Enrolment
from domain.scaffolding import MASTERED_FROM
from learners.activity import Event, activity_recorded, target_of
from learners.activity.recording import events_in
from learners.activity.timing import COMPLETED, time_spent
from learners.mastery import Observation, evidence_recorded, standings
from learners.models import LearningPath, PathStep
from learners.paths.keeping import locked_path, steps_of

FAIR_PART = 0.5  # of a step's minutes
RIGHT_FROM = 0.75  # an answer's score


@transaction.atomic
def set_done(enrolment: Enrolment, step_id: int, *, done: bool) -> None:
    """The student's own word. A step that they reopen is not ticked again by what had finished it."""
    if (path := locked_path(enrolment)) is None:
        return
    if done:
        _tick(path, [step_id], PathStep.DoneBy.STUDENT)
    elif path.steps.filter(pk=step_id).exclude(done_by="").update(done_by="", done_at=None, since=timezone.now()):
        _bring_news(path)


@receiver(evidence_recorded)
def note_answer(enrolment: Enrolment, observation: Observation, **_: object) -> None:
    """A right answer without help finishes the first step on its concept, and mastery finishes them all."""
    if (path := locked_path(enrolment)) is None:
        return
    _bring_news(path)
    if observation.score < RIGHT_FROM:
        return
    steps = list(_to_do(path).filter(concept__in=observation.concept_ids, since__lte=observation.at))
    known = standings(enrolment.pk, observation.concept_ids) if steps else {}
    mastered = {pk for pk, each in known.items() if each.is_established and each.probability >= MASTERED_FROM}
    finished = [*(() if observation.aided else steps[:1]), *(step for step in steps if step.concept_id in mastered)]
    _tick(path, [step.pk for step in finished], PathStep.DoneBy.PRACTICE)


@receiver(activity_recorded)
def note_activity(enrolment: Enrolment, events: Sequence[Event], **_: object) -> None:
    if (path := locked_path(enrolment)) is None:
        return
    steps = steps_of(path)
    to_do = [step for step in steps if not step.done_by and step.since <= events[-1].at]
    if to_do:
        # A view's length is known only at the next click, which is usually on something else.
        recent = events_in(enrolment.activity_events.filter(at__gte=min(step.since for step in to_do)))
        _tick(path, [step.pk for step in to_do if _is_finished(step, steps, recent)], PathStep.DoneBy.MOODLE)


def _is_finished(step: PathStep, steps: Sequence[PathStep], events: Sequence[Event]) -> bool:
    """Moodle sees a whole module, so its time goes to the steps within it one after another."""
    target, since = target_of(step.document), [event for event in events if event.at >= step.since]
    if any(event.kind == COMPLETED and event.target == target for event in since):
        return True
    earlier = (
        other.minutes
        for other in steps
        if other.position < step.position
        and target_of(other.document) == target
        and (other.done_at is None or other.done_at >= step.since)
    )
    return time_spent(since).minutes[target] >= sum(earlier) + FAIR_PART * step.minutes


def _to_do(path: LearningPath) -> QuerySet[PathStep]:
    return path.steps.filter(done_by="")


def _tick(path: LearningPath, step_ids: Collection[int], by: PathStep.DoneBy) -> None:
    if _to_do(path).filter(pk__in=step_ids).update(done_by=by, done_at=timezone.now()):
        _bring_news(path)


def _bring_news(path: LearningPath) -> None:
    LearningPath.objects.filter(pk=path.pk).update(news=F("news") + 1)
