"""What is left of a path after the student has moved on: the fewest changes that keep it useful and sound."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from domain.paths import MOST_STEPS, Candidate, Cause, Grasp, Groundwork, Learner, PlannedStep, Resource, Why
from learners.models import LearningPath, PathStep
from learners.paths.keeping import causes_of, reusing, rows_for
from learners.paths.planning import FaultKind, faults_of, repair, steps_for
from learners.paths.planning.load import ROUNDING
from learners.paths.remedies import Remedy
from learners.paths.showing import passages_of

_UNTIL_MASTERED = (Why.WEAK, Why.ERRORS, Why.PREREQUISITE, Why.LINKED, Why.REVIEW)


@dataclass(frozen=True)
class Revision:
    to_do: list[PathStep]  # the new ones are unsaved
    done: list[PathStep]  # a review takes the place of the finished step, so that rows never pile up
    candidates: dict[str, Candidate]  # of every step, by key
    unneeded: list[PathStep]
    remedies: list[Remedy]  # those that are on the path
    reviews: set[str]  # the keys of the resources that were just brought back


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
    path: LearningPath,
    steps: Sequence[PathStep],
    groundwork: Groundwork,
    resources: Mapping[str, Resource],
    remedies: Sequence[Remedy],
    rewritten: Collection[int],
    done: Collection[str],
) -> Revision:
    """`rewritten` are documents with a new text, and `done` the keys of resources that were finished lately."""
    waiting = [step for step in steps if not step.done_by and step.resource in resources]
    kept = [step for step in waiting if _is_needed(causes_of(step), groundwork.learner)]
    rows = {key: [step for step in kept if step.resource == key] for key in dict.fromkeys(s.resource for s in kept)}
    gains = {candidate.resource.key: candidate.gain for candidate in groundwork.candidates}
    own = {key: Candidate(resources[key], causes_of(parts[0]), gains.get(key, 0)) for key, parts in rows.items()}
    added = {each.resource.key: each for each in reversed(remedies) if each.resource.key not in own}
    met = {*done, *(step.resource for step in steps if step.done_by)}
    candidates = {each.resource.key: replace(each, is_essential=False) for each in groundwork.candidates} | own
    for key, remedy in added.items():
        candidate = _candidate_for(remedy, groundwork, is_review=key in met)
        candidates[key] = replace(candidate, is_essential=key == next(reversed(added)))
    minutes = minutes_left(path, _standing(steps, added))
    wish = replace(groundwork.wish, minutes=None if math.isinf(minutes) else max(1, math.ceil(minutes)))
    groundwork = replace(groundwork, wish=wish, candidates=tuple(candidates.values()))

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
    to_do = fitting(to_do, MOST_STEPS - len(_standing(steps, added)), minutes, spared=added)
    left = {step.resource for step in to_do}
    for step in (step for step in to_do if step.resource in added):
        step.concept_id = added[step.resource].concept
    return Revision(
        to_do=to_do,
        done=_standing(steps, left - rows.keys()),
        candidates=candidates,
        unneeded=[step for step in waiting if step not in kept and step.resource not in added],
        remedies=[each for each in remedies if each.resource.key in left],
        reviews=left & met & added.keys(),
    )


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


def _candidate_for(remedy: Remedy, groundwork: Groundwork, *, is_review: bool) -> Candidate:
    concepts = groundwork.learner.concepts
    causes = [Cause(Why.REVIEW, concepts[remedy.concept].name)] if is_review else []
    if remedy.concept != remedy.trouble:
        causes.append(Cause(Why.PREREQUISITE, concepts[remedy.trouble].name))
    gain = max((candidate.gain for candidate in groundwork.candidates), default=1)
    return Candidate(remedy.resource, tuple(causes) or (Cause(Why.WEAK, concepts[remedy.concept].name),), gain)


def _standing(steps: Sequence[PathStep], again: Collection[str]) -> list[PathStep]:
    """The finished steps, but for those of the resources that come again."""
    return [step for step in steps if step.done_by and step.resource not in again]


def _with_resource(steps: list[PlannedStep], parts: Sequence[PlannedStep]) -> list[PlannedStep]:
    """Before the first step that is harder."""
    difficulty = parts[0].candidate.resource.difficulty
    harder = (place for place, step in enumerate(steps) if step.candidate.resource.difficulty > difficulty)
    place = next(harder, len(steps))
    return [*steps[:place], *parts, *steps[place:]]
