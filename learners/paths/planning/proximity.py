"""The proximal rule: what a student has to meet before each candidate."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from domain.paths import (
    MOST_CANDIDATES,
    MOST_STEPS,
    Candidate,
    ConceptState,
    Constraints,
    Grasp,
    Groundwork,
    PlannedStep,
    Resource,
    Why,
)
from learners.paths.planning.load import ROUNDING, longest_step, split, time_of


@dataclass(frozen=True)
class Option:
    """A candidate, as the rules see it."""

    candidate: Candidate
    steps: tuple[PlannedStep, ...]
    teaches: frozenset[int]
    rests_on: frozenset[int] = frozenset()  # unmastered concepts, none of which may be first taught after it
    needs: frozenset[int] = frozenset()  # the weak ones among them, which the path must teach before it

    @property
    def resource(self) -> Resource:
        return self.candidate.resource


def gaps_below(concept_ids: Iterable[int], concepts: Mapping[int, ConceptState]) -> dict[int, int]:
    """Their unmastered prerequisites, through chains of any length, with the number of links to each."""
    links: dict[int, int] = {}
    queue = deque((pk, 0) for pk in concept_ids if pk in concepts)
    while queue:
        pk, distance = queue.popleft()
        for below in concepts[pk].prerequisites:
            if below in concepts and below not in links:
                links[below] = distance + 1
                queue.append((below, distance + 1))
    return {pk: distance for pk, distance in links.items() if concepts[pk].grasp is not Grasp.MASTERED}


def options_of(groundwork: Groundwork, constraints: Constraints) -> list[Option]:
    """In the order in which a path would take them."""
    longest, concepts = longest_step(groundwork, constraints), groundwork.learner.concepts
    # Of two resources that each need the other, a path takes one, unless there is little else to offer.
    has_choice = len(groundwork.candidates) >= MOST_CANDIDATES
    plain = [
        Option(
            each, split(each, longest), frozenset(each.resource.concept_ids if has_choice else each.resource.covered)
        )
        for each in groundwork.candidates
    ]
    if not constraints.proximal:
        return plain
    options: list[Option] = []
    for option in sorted(plain, key=lambda option: (option.resource.difficulty, option.resource.position)):
        rests_on = frozenset(gaps_below(option.teaches, concepts)) - option.teaches
        on_offer: set[int] = set()
        for earlier in options:
            if earlier.rests_on & option.teaches <= on_offer:  # or neither of the two could come first
                on_offer |= earlier.teaches
        needs = frozenset(
            pk for pk in (rests_on & on_offer) - option.resource.in_passing if concepts[pk].grasp is Grasp.WEAK
        )
        options.append(replace(option, rests_on=rests_on, needs=needs))
        while option.candidate.is_essential and (tangled := _out_of_order(lead_up(options))) and options[-1].needs:
            # Its prerequisites need each other. It goes without some, rather than the student without it.
            options[-1] = replace(options[-1], needs=options[-1].needs - (tangled & options[-1].needs or needs))
        if _is_the_goal(option.candidate) and not _fit(lead_up(options), time_of(groundwork)):
            options[-1] = replace(options[-1], needs=frozenset())  # with time for one thing, it is what they asked for
    return options


def lead_up(options: Sequence[Option]) -> list[Option]:
    """The last option, after the most useful earlier ones that teach what it needs, and what they need."""
    chosen = {len(options) - 1}
    for place in reversed(range(len(options))):
        if place not in chosen:
            continue
        taught_later = {pk for later in chosen if later > place for pk in options[later].teaches}
        for pk in sorted(options[place].needs | (options[place].rests_on & taught_later)):
            teachers = [earlier for earlier in range(place) if pk in options[earlier].teaches]
            if teachers and not chosen.intersection(teachers):
                chosen.add(max(teachers, key=lambda earlier: _merit(options[earlier], options[place])))
    return [options[place] for place in sorted(chosen)]


def _merit(teacher: Option, later: Option) -> tuple[bool, bool, float]:
    is_easier = teacher.resource.difficulty < later.resource.difficulty
    return not teacher.rests_on & later.teaches, is_easier, teacher.candidate.gain


def _out_of_order(options: Sequence[Option]) -> set[int]:
    """The concepts that would be first taught after something that rests on them."""
    taught, passed_over = set[int](), set[int]()
    for option in options:
        passed_over |= option.rests_on - taught
        taught |= option.teaches
    return taught & passed_over


def _is_the_goal(candidate: Candidate) -> bool:
    return candidate.is_essential and any(cause.why is Why.GOAL for cause in candidate.causes)


def _fit(options: Sequence[Option], minutes: float) -> bool:
    steps = [step for option in options for step in option.steps]
    return len(steps) <= MOST_STEPS and sum(step.minutes for step in steps) <= minutes + ROUNDING
