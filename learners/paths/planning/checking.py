"""Turning anyone's choice of resources into steps, and finding where those break the rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from domain.paths import MOST_STEPS, Constraints, Groundwork, PlannedStep
from learners.paths.planning.load import ROUNDING, longest_step, split, time_of
from learners.paths.planning.proximity import options_of

ALL_RULES = Constraints()


class InvalidPlan(Exception):
    """It names a resource that is not a candidate, or one twice."""


class FaultKind(StrEnum):
    LOAD = "load"
    PREREQUISITES = "prerequisites"
    DIFFICULTY = "difficulty"
    TIME = "time"
    LENGTH = "length"


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    step: int | None  # counted from 1; None for the whole path
    message: str  # for a model; it names steps by number, and holds no text from the material


def steps_for(
    keys: Iterable[str], groundwork: Groundwork, constraints: Constraints = ALL_RULES
) -> tuple[PlannedStep, ...]:
    unused = {candidate.resource.key: candidate for candidate in groundwork.candidates}
    longest = longest_step(groundwork, constraints)
    steps: list[PlannedStep] = []
    for key in keys:
        if key not in unused:
            raise InvalidPlan("A resource is not among the candidates, or is named twice.")
        steps += split(unused.pop(key), longest)
    return tuple(steps)


def faults_of(
    steps: Sequence[PlannedStep], groundwork: Groundwork, constraints: Constraints = ALL_RULES
) -> list[Fault]:
    faults = list(_of_size(steps, groundwork))
    if constraints.load:
        faults += _of_load(steps, longest_step(groundwork, constraints))
    if constraints.proximal:
        faults += [*_of_prerequisites(steps, groundwork, constraints), *_of_difficulty(steps)]
    return faults


def _of_size(steps: Sequence[PlannedStep], groundwork: Groundwork) -> Iterator[Fault]:
    if groundwork.candidates and not steps:
        yield Fault(FaultKind.LENGTH, None, "The path has no steps.")
    if len(steps) > MOST_STEPS:
        message = f"With long resources split, the path has {len(steps)} steps. At most {MOST_STEPS} are allowed."
        yield Fault(FaultKind.LENGTH, None, message)
    total, available = sum(step.minutes for step in steps), time_of(groundwork)
    is_one_passage = len(steps) == 1 and len(steps[0].passage_ids) < 2
    if total > available + ROUNDING and not is_one_passage:
        yield Fault(FaultKind.TIME, None, f"The path takes {total:.1f} minutes, and the student has {available:.0f}.")


def _of_load(steps: Sequence[PlannedStep], longest: float) -> Iterator[Fault]:
    for number, step in enumerate(steps, 1):
        if step.minutes > longest + ROUNDING and len(step.passage_ids) > 1:
            message = f"Step {number} takes {step.minutes:.1f} minutes; at most {longest:.1f} suit this student."
            yield Fault(FaultKind.LOAD, number, message)


def _of_prerequisites(
    steps: Sequence[PlannedStep], groundwork: Groundwork, constraints: Constraints
) -> Iterator[Fault]:
    options = {option.resource.key: option for option in options_of(groundwork, constraints)}
    first_taught: dict[int, int] = {}
    openings: dict[str, int] = {}
    for number, step in enumerate(steps, 1):
        openings.setdefault(step.candidate.resource.key, number)
        first_taught = dict.fromkeys(options[step.candidate.resource.key].teaches, number) | first_taught
    for key, number in openings.items():
        option = options[key]
        if (later := max((first_taught.get(pk, 0) for pk in option.rests_on), default=0)) > number:
            message = f"Step {number} builds on what step {later} teaches, so step {later} must come first."
            yield Fault(FaultKind.PREREQUISITES, number, message)
        elif option.needs - first_taught.keys():
            message = (
                f"Step {number} builds on a weak concept that no step teaches. Teach that first, or drop the step."
            )
            yield Fault(FaultKind.PREREQUISITES, number, message)


def _of_difficulty(steps: Sequence[PlannedStep]) -> Iterator[Fault]:
    for number, (before, step) in enumerate(pairwise(steps), 2):
        if step.candidate.resource.difficulty < before.candidate.resource.difficulty:
            message = f"Step {number} is easier than step {number - 1}, and difficulty must not fall."
            yield Fault(FaultKind.DIFFICULTY, number, message)
