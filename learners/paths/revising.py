"""What is left of a path after the student has moved on: the fewest changes that keep it useful and sound."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from domain.paths import MOST_STEPS, Candidate, Cause, Grasp, Groundwork, Learner, PlannedStep, Resource, Why
from learners.models import LearningPath, PathStep
from learners.paths.keeping import causes_of, finished, reusing, rows_for
from learners.paths.planning import FaultKind, faults_of, repair, steps_for
from learners.paths.planning.load import ROUNDING
from learners.paths.planning.proximity import gaps_below
from learners.paths.showing import passages_of

MOST_ADDED = 2  # resources at a time, besides their prerequisites

_UNTIL_MASTERED = (Why.WEAK, Why.ERRORS, Why.PREREQUISITE, Why.LINKED)


@dataclass(frozen=True)
class Revision:
    to_do: list[PathStep]  # the new ones are unsaved
    candidates: dict[str, Candidate]  # of every step, by key
    unneeded: list[PathStep]
    troubles: list[int]  # the concepts that steps were added for


def minutes_left(path: LearningPath, steps: Sequence[PathStep]) -> float:
    spent = sum(step.minutes for step in steps if step.done_at and step.done_at >= path.planned_at)
    return math.inf if path.minutes_available is None else max(0, path.minutes_available - spent)


def follow_moves(steps: Sequence[PathStep], resources: Mapping[str, Resource]) -> None:
    """A renamed heading or a moved file changes a resource's key, so its steps find it again by their place."""
    for step in (step for step in steps if step.resource not in resources):
        start = set(passages_of(step)[:1])
        if found := next((each for each in resources.values() if start.intersection(each.passage_ids)), None):
            step.resource, step.title = found.key, found.title


def revised(
    steps: Sequence[PathStep],
    groundwork: Groundwork,
    resources: Mapping[str, Resource],
    troubles: Sequence[int],
    rewritten: Collection[int],
    minutes: float,
) -> Revision:
    """`troubles` are concepts that were just failed or found weak, and `rewritten` documents with a new text."""
    waiting = [step for step in steps if not step.done_by and step.resource in resources]
    kept = [step for step in waiting if _is_needed(causes_of(step), groundwork.learner)]
    rows = {key: [step for step in kept if step.resource == key] for key in dict.fromkeys(s.resource for s in kept)}
    gains = {candidate.resource.key: candidate.gain for candidate in groundwork.candidates}
    own = {key: Candidate(resources[key], causes_of(parts[0]), gains.get(key, 0)) for key, parts in rows.items()}
    added = _remedies(troubles, groundwork, own, finished(steps))
    essential = next(iter(added), None)
    others = {
        each.resource.key: replace(each, is_essential=each.resource.key == essential) for each in groundwork.candidates
    }
    candidates = others | own
    groundwork = replace(groundwork, candidates=tuple(candidates.values()))

    planned = [PlannedStep(own[s.resource], passages_of(s), s.minutes, s.part, s.parts, s.reason) for s in kept]
    for key in added:
        planned = _with_resource(planned, steps_for([key], groundwork))
    faults = faults_of(planned, groundwork) if planned else []
    outgrown = {planned[f.step - 1].candidate.resource.key for f in faults if f.step and f.kind is FaultKind.LOAD}
    outgrown |= {step.resource for step in kept if step.document_id in rewritten}
    # While a graph is being rebuilt, difficulties are in flux, and not worth a new order.
    if any(added or fault.kind in (FaultKind.PREREQUISITES, FaultKind.LENGTH) for fault in faults):
        planned = list(repair(planned, groundwork))

    to_do: list[PathStep] = []
    for key, parts in groupby(planned, lambda step: step.candidate.resource.key):
        if key not in rows:
            to_do += rows_for(list(parts), groundwork.learner)
        elif key in outgrown and not any(step.done_by and step.resource == key for step in steps):
            cut_again = [replace(step, reason=rows[key][0].reason) for step in steps_for([key], groundwork)]
            to_do += reusing(rows[key], rows_for(cut_again, groundwork.learner))
        else:
            to_do += [step for step in rows[key] if step not in to_do]
    to_do = fitting(to_do, MOST_STEPS - sum(bool(step.done_by) for step in steps), minutes, spared=added)
    helped = [added[step.resource] for step in to_do if step.resource in added]
    return Revision(to_do, candidates, [step for step in waiting if step not in kept], helped)


def fitting(steps: Sequence[PathStep], room: int, minutes: float, spared: Collection[str] = ()) -> list[PathStep]:
    """Without the last ones, as far as it takes. A lone step may overrun the time, as it cannot be cut further."""
    steps = list(steps)
    while len(steps) > max(room, 0) or (len(steps) > 1 and sum(step.minutes for step in steps) > minutes + ROUNDING):
        del steps[max(range(len(steps)), key=lambda place: (steps[place].resource not in spared, place))]
    return [step for step in steps if step.pk or minutes]


def _is_needed(causes: Sequence[Cause], learner: Learner) -> bool:
    mastered = {concept.name for concept in learner.concepts.values() if concept.grasp is Grasp.MASTERED}
    causes = [cause for cause in causes if cause.why is not Why.FORMAT]
    return not causes or any(cause.why not in _UNTIL_MASTERED or cause.about not in mastered for cause in causes)


def _remedies(
    troubles: Sequence[int], groundwork: Groundwork, waiting: Mapping[str, Candidate], done: Collection[str]
) -> dict[str, int]:
    """By key, with its trouble: a resource on the concept or, if one is waiting, on its nearest unmastered base."""
    taught = {pk for candidate in waiting.values() for pk in candidate.resource.concept_ids}
    remedies: dict[str, int] = {}
    for trouble in troubles:
        below = gaps_below([trouble], groundwork.learner.concepts)
        teachers = (
            candidate.resource
            for pk in (trouble, *sorted(below, key=below.__getitem__))
            for candidate in sorted(groundwork.candidates, key=lambda each: each.resource.key in done)
            if pk in candidate.resource.concept_ids and pk not in taught
        )
        if len(remedies) < MOST_ADDED and (teacher := next(teachers, None)):
            remedies[teacher.key] = trouble
            taught.update(teacher.concept_ids)
    return remedies


def _with_resource(steps: list[PlannedStep], parts: Sequence[PlannedStep]) -> list[PlannedStep]:
    """Before the first step that is harder."""
    difficulty = parts[0].candidate.resource.difficulty
    harder = (place for place, step in enumerate(steps) if step.candidate.resource.difficulty > difficulty)
    place = next(harder, len(steps))
    return [*steps[:place], *parts, *steps[place:]]
