"""Where a path sends a student after a wrong answer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from domain.paths import Groundwork, Resource
from learners.models import PathStep
from learners.practice import Outlook, weakest_prerequisite
from learners.practice.detours import FAILURES_TO_STEP_BACK

MOST_TROUBLES = 2  # that add steps at one time


@dataclass(frozen=True)
class Remedy:
    trouble: int  # the concept that was failed or found weak
    concept: int  # the one to study: the same, or a prerequisite of it
    resource: Resource  # which may be waiting already, or finished


def remedies_for(
    troubles: Sequence[int],
    steps: Sequence[PathStep],
    groundwork: Groundwork,
    resources: Mapping[str, Resource],
    outlook: Outlook,
) -> list[Remedy]:
    """A resource on each concept and, where that is not enough, one on the prerequisite that the chat would name."""
    waiting = {step.resource for step in steps if not step.done_by}
    teachers = _Teachers(steps, groundwork, resources, outlook)
    remedies: list[Remedy] = []
    for trouble in troubles:
        own, base = teachers.best(trouble, waiting), weakest_prerequisite(outlook, trouble)
        found = [Remedy(trouble, trouble, own)] if own else []
        is_stuck = groundwork.learner.concepts[trouble].failures_in_a_row >= FAILURES_TO_STEP_BACK
        if base and (is_stuck or own is None or own.key in waiting) and (below := teachers.best(base.id, waiting)):
            found.insert(0, Remedy(trouble, base.id, below))
        adding = {each.trouble for each in remedies if each.resource.key not in waiting}
        remedies += [each for each in found if len(adding) < MOST_TROUBLES or each.resource.key in waiting]
    return remedies


@dataclass(frozen=True)
class _Teachers:
    steps: Sequence[PathStep]
    groundwork: Groundwork
    resources: Mapping[str, Resource]
    outlook: Outlook

    def best(self, pk: int, waiting: Collection[str]) -> Resource | None:
        """The path's own step on the concept, or else where the course introduces it."""
        if pk not in self.groundwork.learner.concepts:
            return None
        on_it = {step.resource for step in self.steps if step.concept_id == pk}
        in_path = {step.resource for step in self.steps}
        gains = {candidate.resource.key: candidate.gain for candidate in self.groundwork.candidates}

        def merit(resource: Resource) -> tuple[bool, bool, bool, bool, float]:
            key, introduces = resource.key, self.outlook.concepts[pk].introduction in resource.passage_ids
            return key in on_it and key in waiting, key in on_it, introduces, key in in_path, gains.get(key, 0)

        teachers = (each for each in self.resources.values() if pk in each.concept_ids or each.key in on_it)
        return max(teachers, key=merit, default=None)
