"""Writing a student's one current path. Whoever changes it holds its row's lock."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from pydantic import TypeAdapter

from courses.models import Enrolment
from domain.paths import Cause, Diagnosis, Learner, PlannedStep
from knowledge.models import Passage
from learners.models import LearningPath, PathStep
from learners.paths.planning.subjects import subject_of

FINISHED_LATELY = timedelta(days=14)

_CAUSES, _DIAGNOSIS = TypeAdapter(tuple[Cause, ...]), TypeAdapter(Diagnosis)


def current_path(enrolment: Enrolment) -> LearningPath | None:
    return LearningPath.objects.filter(enrolment=enrolment.pk, closed_at=None).first()


def lock_paths_of(enrolment: Enrolment) -> None:
    """Before beginning one, since a path that does not exist yet cannot be locked."""
    Enrolment.objects.select_for_update(no_key=True).values("pk").get(pk=enrolment.pk)


def locked_path(enrolment: Enrolment) -> LearningPath | None:
    return LearningPath.objects.select_for_update(no_key=True).filter(enrolment=enrolment.pk, closed_at=None).first()


def is_path_offered(enrolment: Enrolment) -> bool:
    return enrolment.paths.filter(closed_at=None, origin=LearningPath.Origin.OFFERED, seen=False).exists()


def steps_of(path: LearningPath) -> list[PathStep]:
    return list(path.steps.select_related("document"))


def causes_of(step: PathStep) -> tuple[Cause, ...]:
    return _CAUSES.validate_json(step.causes or "[]")


def dump_causes(causes: tuple[Cause, ...]) -> str:
    return _CAUSES.dump_json(causes).decode()


def diagnosis_of(path: LearningPath) -> Diagnosis:
    return _DIAGNOSIS.validate_json(path.diagnosis or "{}")


def dump_diagnosis(diagnosis: Diagnosis) -> str:
    return _DIAGNOSIS.dump_json(diagnosis).decode()


def finished(steps: Collection[PathStep]) -> set[str]:
    """The keys of the resources whose parts are all done."""
    unfinished = {(step.path_id, step.resource) for step in steps if not step.done_by}
    last_parts = {(step.path_id, step.resource) for step in steps if step.done_by and step.part == step.parts}
    return {key for _, key in last_parts - unfinished}


def finished_lately(enrolment: Enrolment) -> set[str]:
    steps = PathStep.objects.filter(path__enrolment=enrolment.pk).exclude(done_at__lt=timezone.now() - FINISHED_LATELY)
    return finished(list(steps.defer("causes", "reason")))


def rows_for(steps: Sequence[PlannedStep], learner: Learner) -> list[PathStep]:
    """Unsaved. A step whose passages were replaced while it was being planned is left out."""
    ends = [pk for step in steps for pk in (step.passage_ids[0], step.passage_ids[-1])]
    positions = dict(Passage.objects.filter(pk__in=ends).values_list("pk", "position"))
    return [
        PathStep(
            resource=step.candidate.resource.key,
            title=step.candidate.resource.title,
            document_id=step.candidate.resource.document_id,
            first_passage=positions[step.passage_ids[0]],
            last_passage=positions[step.passage_ids[-1]],
            part=step.part,
            parts=step.parts,
            minutes=step.minutes,
            concept_id=subject.id if (subject := subject_of(step.candidate, learner)) else None,
            causes=dump_causes(step.candidate.causes),
            reason=step.reason,
        )
        for step in steps
        if step.passage_ids[0] in positions
    ]


@transaction.atomic
def begin(path: LearningPath, steps: Sequence[PathStep]) -> None:
    """Save a new path in place of the current one."""
    put_away(path.enrolment)
    path.planned_at = path.adapted_at = timezone.now()
    path.save()
    for position, step in enumerate(steps):
        step.path, step.position, step.since = path, position, path.planned_at
    PathStep.objects.bulk_create(steps)


@transaction.atomic
def revise(path: LearningPath, before: Sequence[PathStep], to_do: Sequence[PathStep]) -> None:
    """Save a locked path with these steps left to do. Finished ones stay where they were."""
    steps = list(to_do)
    for place, done in ((place, step) for place, step in enumerate(before) if step.done_by):
        steps.insert(max((steps.index(step) + 1 for step in before[:place] if step in steps), default=0), done)
    path.steps.exclude(pk__in=[step.pk for step in steps if step.pk]).delete()
    path.revision += 1
    path.news, path.adapted_at = 0, timezone.now()
    path.save()
    for position, step in enumerate(steps):
        step.path, step.position, step.is_new = path, position, step.pk is None
        if step.is_new:
            step.since = path.adapted_at
        step.save()


def reusing(before: Iterable[PathStep], planned: Iterable[PathStep]) -> list[PathStep]:
    """The planned steps, where one that was already waiting keeps its id and the time spent on it."""
    waiting = {(step.resource, step.part, step.parts): step for step in before if not step.done_by}
    steps = list(planned)
    for step in steps:
        if same := waiting.get((step.resource, step.part, step.parts)):
            step.pk, step.since = same.pk, same.since
    return steps


def mark_seen(enrolment: Enrolment, *, seen: bool) -> None:
    enrolment.paths.filter(closed_at=None).update(seen=seen)


@transaction.atomic
def put_away(enrolment: Enrolment) -> None:
    """Only the steps of a closed path are kept, and only until its finished ones may be suggested again."""
    now, paths = timezone.now(), LearningPath.objects.filter(enrolment=enrolment.pk)
    paths.filter(closed_at__lt=now - FINISHED_LATELY).delete()
    if path := locked_path(enrolment):
        path.steps.update(reason="", causes="")
        blank = dict.fromkeys(("goal", "reason", "changed", "diagnosis", "basis"), "")
        paths.filter(pk=path.pk).update(closed_at=now, revision=F("revision") + 1, **blank)
