"""What is measured of a path. It shares no code with the planner's own checks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from domain.paths import Grasp, Learner, PlannedStep, Resource


@dataclass(frozen=True)
class Figures:
    """Of one path, or their means over students."""

    steps: float
    resources: float  # distinct
    documents: float  # distinct
    step_minutes: float
    clmr: float
    ksc: float
    on_weak: float  # the share of steps on a weak concept, or on an unmastered prerequisite of one
    violations: float  # resources that come before the first to teach one of their unmastered prerequisites
    gaps: float  # resources with a weak prerequisite that the path never covers, even in passing


def measure(steps: Sequence[PlannedStep], learner: Learner, load_constant: float = 0) -> Figures:
    """`steps` is not empty."""
    resources = list({step.candidate.resource.key: step.candidate.resource for step in steps}.values())
    weak = {pk for pk, concept in learner.concepts.items() if concept.grasp is Grasp.WEAK}
    wanted = weak | _unmastered_below(weak, learner)
    violations = gaps = 0
    for place, resource in enumerate(resources):
        unmet = _unmastered_below(resource.concept_ids, learner) - _taught(resources[: place + 1])
        violations += bool(unmet & _taught(resources))
        gaps += bool((unmet & weak).difference(*(each.covered for each in resources)))
    return Figures(
        steps=len(steps),
        resources=len(resources),
        documents=len({resource.document_id for resource in resources}),
        step_minutes=fmean(step.minutes for step in steps),
        clmr=load_mismatch(resources, (learner.usual_minutes or 0) + learner.forum_minutes + load_constant),
        ksc=sequence_consistency(steps),
        on_weak=fmean(not wanted.isdisjoint(step.candidate.resource.concept_ids) for step in steps),
        violations=violations,
        gaps=gaps,
    )


def load_mismatch(resources: Sequence[Resource], student_load: float) -> float:
    """CLMR. A resource counts with its whole usual duration, so splitting it gains nothing here."""
    return abs(student_load - fmean(resource.minutes for resource in resources)) / student_load


def sequence_consistency(steps: Sequence[PlannedStep]) -> float:
    """KSC. The parts of one resource are equally difficult, so they do not rise."""
    difficulties = [step.candidate.resource.difficulty for step in steps]
    return 0.5 if len(steps) == 1 else sum(before < after for before, after in pairwise(difficulties)) / len(steps)


def _taught(resources: Sequence[Resource]) -> set[int]:
    return {pk for resource in resources for pk in resource.concept_ids}


def _unmastered_below(concept_ids: Iterable[int], learner: Learner) -> set[int]:
    below: set[int] = set()
    latest = set(concept_ids) & learner.concepts.keys()
    while latest := {pk for above in latest for pk in learner.concepts[above].prerequisites} - below:
        below |= latest
    return {pk for pk in below if learner.concepts[pk].grasp is not Grasp.MASTERED}
