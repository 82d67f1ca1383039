"""Keeping a path's texts true after a change, and free of whatever its reader may no longer see."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from agents import analyst, guide, planner
from domain.paths import Candidate, Diagnosis, Groundwork, PlannedStep
from domain.vocabulary import Language
from learners.models import LearningPath, PathStep
from learners.paths import keeping
from learners.paths.basis import Basis, basis_of, drawn_from
from learners.paths.revising import Revision
from learners.practice import Outlook


def wording_holds(basis: Basis, outlook: Outlook) -> bool:
    has_more_to_say = any(concept.name in basis.unsaid for concept in outlook.concepts.values())
    return basis.is_open_to(outlook.enrolment, outlook.clearance, outlook.concepts) and not has_more_to_say


def reword(
    path: LearningPath,
    before: Sequence[PathStep],
    revision: Revision,
    changes: guide.Changes,
    advice: str,
    groundwork: Groundwork,
    outlook: Outlook,
) -> None:
    """Changes the path and its steps in memory. A model's wording stays for as long as it holds."""
    language, basis = Language(path.language), basis_of(path)
    holds = basis is not None and wording_holds(basis, outlook)
    activities = basis.open_activities(outlook.enrolment, outlook.clearance) if basis else {}
    sayable = {"", *activities.values(), *(concept.name for concept in outlook.concepts.values())}
    done = revision.done

    planned = [_planned(step, revision.candidates[step.resource], sayable) for step in revision.to_do]
    for step, each in zip(revision.to_do, planned, strict=True):
        if not (holds and step.reason) or (step.pk is None and step.part > 1):
            subject = outlook.named(step.concept_id)
            step.reason = planner.step_reason(each.candidate, language, step.part, subject.name if subject else "")
    for step in () if holds else done:
        step.reason = ""
    if not (holds and path.reason) or (planned and (changes.added or changes.unneeded or changes.crowded_out)):
        path.reason = reason_for(path, planner.path_reason(planned, groundwork, language))
    diagnosis = analyst.diagnose(groundwork.learner, language)
    if holds and _concepts_of(diagnosis) == _concepts_of(keeping.diagnosis_of(path)):
        diagnosis = keeping.diagnosis_of(path)
    path.diagnosis = keeping.dump_diagnosis(diagnosis)
    if changes or advice:
        changed = why_it_changed(changes, revision.to_do, language, any_done=bool(done)) if changes else ""
        path.changed = f"{changed} {advice}".strip()
    elif not holds:
        path.changed = ""

    steps = [*done, *revision.to_do]
    named = {step.document_id for step in (*before, *steps) if outlook.clearance.admits(step.document.audience)}
    fresh = drawn_from(outlook.enrolment, groundwork, texts_of(path, steps), named, {})
    unsaid = {cause.about for step in revision.to_do for cause in keeping.causes_of(step)} - sayable
    update = {"activities": activities, "unsaid": frozenset(unsaid), "steps": len(steps)}
    path.basis = (basis | fresh if basis and holds else fresh).model_copy(update=update).model_dump_json()


def texts_of(path: LearningPath, steps: Sequence[PathStep]) -> list[str]:
    diagnosis = keeping.diagnosis_of(path)
    return [path.reason, path.changed, diagnosis.summary, diagnosis.preferences, *(step.reason for step in steps)]


def reason_for(path: LearningPath, reason: str) -> str:
    is_offer = path.origin == LearningPath.Origin.OFFERED
    return guide.offered(reason, Language(path.language)) if is_offer else reason


def why_it_changed(changes: guide.Changes, to_do: Sequence[PathStep], language: Language, *, any_done: bool) -> str:
    next_up = "".join(guide.step_name(step.title, step.part, step.parts, language) for step in to_do[:1])
    return guide.why_it_changed(changes, next_up, language, any_done=any_done)


def _planned(step: PathStep, candidate: Candidate, sayable: Collection[str]) -> PlannedStep:
    causes = tuple(cause for cause in candidate.causes if cause.about in sayable)
    return PlannedStep(replace(candidate, causes=causes), (), step.minutes, step.part, step.parts)


def _concepts_of(diagnosis: Diagnosis) -> list[set[int]]:
    return [set(diagnosis.mastered), set(diagnosis.weak), set(diagnosis.not_studied)]
