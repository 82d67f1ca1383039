"""Bringing a stored path up to date when it is read, by code alone."""

import math
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from agents import guide
from courses.models import Enrolment
from domain.paths import Grasp, Groundwork, Wish
from domain.vocabulary import Language
from learners.models import LearningPath, PathStep
from learners.paths import keeping
from learners.paths.basis import basis_of
from learners.paths.catalogue import resources_for
from learners.paths.planning.proximity import gaps_below
from learners.paths.recommending import lay_groundwork
from learners.paths.revising import Revision, follow_moves, minutes_left, revised
from learners.paths.showing import ShownPath, show
from learners.practice import Outlook
from orchestrator.paths.rewording import reword, wording_holds

TRIES = 3  # a tick may come while the path is being adapted
FAILED_BELOW = 0.5


def up_to_date(enrolment: Enrolment) -> ShownPath | None:
    outlook = Outlook(enrolment)
    for _ in range(TRIES):
        if (path := keeping.current_path(enrolment)) is None:
            return None
        if not _is_stale(path, outlook):
            break
        _adapt(path, keeping.steps_of(path), outlook)
    else:
        path = keeping.current_path(enrolment)
    return show(path, keeping.steps_of(path), outlook) if path else None


def _is_stale(path: LearningPath, outlook: Outlook) -> bool:
    basis = basis_of(path)
    return bool(path.news) or basis is None or not wording_holds(basis, outlook) or bool(basis.rewritten())


def _adapt(path: LearningPath, steps: list[PathStep], outlook: Outlook) -> None:
    enrolment, language, basis = outlook.enrolment, Language(path.language), basis_of(path)
    resources = {resource.key: resource for resource in resources_for(outlook.clearance)}
    follow_moves(steps, resources)
    failed, minutes = _failed_since(path), minutes_left(path, steps)
    worth_another_look = {step.resource for step in steps if step.concept_id in failed or not step.done_by}
    done = (keeping.finished_lately(enrolment) | keeping.finished(steps)) - worth_another_look
    wish = Wish(path.goal, None if math.isinf(minutes) else max(1, math.ceil(minutes)))
    groundwork = lay_groundwork(enrolment, outlook.clearance, wish, language, done=done)
    troubles = _troubles(path, steps, failed, groundwork) if basis else []
    revision = revised(steps, groundwork, resources, troubles, basis.rewritten() if basis else (), minutes)
    changes = _changes(path, steps, revision, groundwork, outlook)
    was_worded = (path.reason, path.diagnosis)
    reword(path, steps, revision, changes, groundwork, outlook)

    with transaction.atomic():
        stored = keeping.locked_path(enrolment)
        if stored is None or (stored.pk, stored.revision, stored.news) != (path.pk, path.revision, path.news):
            return
        path.seen, path.origin = stored.seen, stored.origin
        if changes:
            keeping.revise(path, steps, revision.to_do)
        else:
            path.revision += was_worded != (path.reason, path.diagnosis)
            path.news, path.adapted_at = 0, timezone.now()
            path.save()
            for step in (*revision.to_do, *(step for step in steps if step.done_by)):
                step.save(update_fields=["resource", "title", "reason", "first_passage", "last_passage", "minutes"])


def _failed_since(path: LearningPath) -> set[int]:
    wrong = path.enrolment.evidence.filter(changed_at__gt=path.adapted_at, score__lt=FAILED_BELOW)
    return {pk for concept_ids in wrong.values_list("concept_ids", flat=True) for pk in concept_ids}


def _troubles(path: LearningPath, steps: list[PathStep], failed: Collection[int], groundwork: Groundwork) -> list[int]:
    """The weakest first. A path with a goal, and a finished one, heed only those that bear on their own steps."""
    concepts, known = groundwork.learner.concepts, keeping.diagnosis_of(path).weak
    own = {step.concept_id for step in steps if step.concept_id}
    heeded = {*own, *gaps_below(own, concepts)} if path.goal or all(step.done_by for step in steps) else concepts
    found = (
        each
        for pk, each in concepts.items()
        if pk in heeded
        and (each.grasp is not Grasp.MASTERED if pk in failed else each.grasp is Grasp.WEAK and pk not in known)
    )
    return [concept.id for concept in sorted(found, key=lambda concept: concept.mastery or 0)]


def _changes(
    path: LearningPath, steps: list[PathStep], revision: Revision, groundwork: Groundwork, outlook: Outlook
) -> guide.Changes:
    changes, language, basis = guide.Changes(), Language(path.language), basis_of(path)
    waiting = [step for step in steps if not step.done_by]
    before, after = (list(dict.fromkeys(step.resource for step in each)) for each in (waiting, revision.to_do))
    for step in steps:
        is_visible = outlook.clearance.admits(step.document.audience)
        name = guide.step_name(step.title, step.part, step.parts, language)
        if step.done_at:
            if step.done_at > path.adapted_at and is_visible:
                changes.done.setdefault(step.done_by, []).append(name)
        elif step in revision.unneeded:
            changes.unneeded.append(step.title)
        elif step in revision.to_do:
            changes.reopened += [name] * (step.since > path.adapted_at)
        elif step.resource in revision.candidates:
            changes.crowded_out += [name] * (step.resource not in after)
            changes.resized |= step.resource in after
        else:
            changes.withdrawn = True
    changes.withdrawn |= bool(basis and len(steps) < basis.steps)  # they go with their document
    changes.added = [step.title for step in revision.to_do if step.resource not in before]
    changes.added_for = [groundwork.learner.concepts[pk].name for pk in revision.troubles]
    changes.resized |= any(step.pk is None and step.resource in before for step in revision.to_do)
    changes.reordered = [key for key in before if key in after] != [key for key in after if key in before]
    return changes
