"""Bringing a stored path up to date when it is read, by code alone."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from agents import guide, planner
from courses.models import Enrolment
from domain.paths import Grasp, Groundwork, Resource, Wish
from domain.vocabulary import Language
from learners.models import LearningPath, PathStep
from learners.paths import keeping
from learners.paths.basis import basis_of
from learners.paths.catalogue import resources_for
from learners.paths.planning.proximity import gaps_below
from learners.paths.recommending import lay_groundwork
from learners.paths.remedies import remedies_for
from learners.paths.revising import Revision, follow_moves, revised
from learners.paths.showing import ShownPath, show
from learners.practice import Outlook
from orchestrator.paths.goals import searchable
from orchestrator.paths.rewording import reword, wording_holds
from orchestrator.privacy.masking import masking_for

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
    waiting = {step.resource for step in steps if not step.done_by}
    done = (keeping.finished_lately(enrolment) | keeping.finished(steps)) - waiting
    wish = searchable(enrolment, outlook.clearance, Wish(path.goal))
    with masking_for(enrolment):
        groundwork = lay_groundwork(enrolment, outlook.clearance, wish, language, done=done)
    troubles = _troubles(path, steps, resources, groundwork) if basis else []
    remedies = remedies_for(troubles, steps, groundwork, resources, outlook)
    revision = revised(path, steps, groundwork, resources, remedies, basis.rewritten() if basis else (), done)
    changes = _changes(path, steps, revision, groundwork, outlook)
    advice = _advice(revision, groundwork, language)
    was_worded = (path.reason, path.diagnosis)
    reword(path, steps, revision, changes, advice, groundwork, outlook)

    with transaction.atomic():
        stored = keeping.locked_path(enrolment)
        if stored is None or (stored.pk, stored.revision, stored.news) != (path.pk, path.revision, path.news):
            return
        path.seen, path.origin = stored.seen, stored.origin
        if changes or advice:
            keeping.revise(path, [step for step in steps if step in revision.done or not step.done_by], revision.to_do)
        else:
            path.revision += was_worded != (path.reason, path.diagnosis)
            path.news, path.adapted_at = 0, timezone.now()
            path.save()
            for step in (*revision.to_do, *revision.done):
                step.save(update_fields=["resource", "title", "reason", "first_passage", "last_passage", "minutes"])


def _failed_since(path: LearningPath) -> set[int]:
    wrong = path.enrolment.evidence.filter(changed_at__gt=path.adapted_at, score__lt=FAILED_BELOW)
    return {pk for concept_ids in wrong.values_list("concept_ids", flat=True) for pk in concept_ids}


def _troubles(
    path: LearningPath, steps: list[PathStep], resources: Mapping[str, Resource], groundwork: Groundwork
) -> list[int]:
    """The weakest first. A path with a goal, and a finished one, heed only those that bear on their own steps."""
    concepts, known = groundwork.learner.concepts, keeping.diagnosis_of(path).weak
    failed = {pk for pk in _failed_since(path) if pk in concepts and concepts[pk].failures_in_a_row}
    own = {step.concept_id for step in steps if step.concept_id}
    taught = {pk for step in steps if step.resource in resources for pk in resources[step.resource].concept_ids}
    is_narrow = path.goal or all(step.done_by for step in steps)
    heeded = {*own, *gaps_below(own, concepts), *(taught & failed)} if is_narrow else concepts
    found = (
        each
        for pk, each in concepts.items()
        if pk in heeded
        and (each.grasp is not Grasp.MASTERED if pk in failed else each.grasp is Grasp.WEAK and pk not in known)
    )
    return [concept.id for concept in sorted(found, key=lambda concept: concept.mastery or 0)]


def _advice(revision: Revision, groundwork: Groundwork, language: Language) -> str:
    concepts, were_waiting = groundwork.learner.concepts, {step.resource for step in revision.to_do if step.pk}
    own = {each.trouble: each.resource for each in revision.remedies if each.concept == each.trouble}
    detours = [
        planner.Detour(concepts[each.trouble].name, concepts[each.concept].name, each.resource.title)
        for each in revision.remedies
        if each.concept != each.trouble and each.resource != own.get(each.trouble)
    ]
    brought_back = [step.title for step in revision.to_do if step.resource in revision.reviews]
    staying = [resource.title for resource in own.values() if resource.key in were_waiting]
    return planner.after_a_mistake(brought_back, detours[:1], staying, language)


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
            if step.done_at > path.adapted_at and is_visible and step in revision.done:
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
    changes.added = [step.title for step in revision.to_do if step.resource not in {*before, *revision.reviews}]
    added_for = (each.concept for each in revision.remedies if each.resource.title in changes.added)
    changes.added_for = [groundwork.learner.concepts[pk].name for pk in added_for]
    changes.resized |= any(step.pk is None and step.resource in before for step in revision.to_do)
    changes.reordered = [key for key in before if key in after] != [key for key in after if key in before]
    return changes
