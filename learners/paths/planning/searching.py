"""A beam search for the path of most expected gain that keeps the rules.

The rules fix the order of any set of candidates, so the search only decides which of them to take.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from domain.paths import MOST_STEPS, Constraints, Groundwork, Plan, PlannedStep, Why
from learners.paths.planning.checking import ALL_RULES, faults_of
from learners.paths.planning.load import ROUNDING, time_of
from learners.paths.planning.proximity import Option, lead_up, options_of

BEAM = 12  # paths kept of each length

SECOND_READING = 0.4  # of the gain, for a concept that an earlier step taught
UNPREPARED = 0.85  # of the gain, without a prerequisite that would be worth a step
LEVEL_STEP = 0.4  # of the gain, from a step that is no harder than the one before
MISMATCH = 1.0  # of a path's worth, lost in proportion to how far its load is from the student's
# As shares of the best gain on offer:
STEP_COST = 0.05
BACKTRACK_COST = 0.8  # of each two steps that reverse a document's order, or that of new material


class Trail(NamedTuple):
    """The start of a path."""

    options: tuple[Option, ...] = ()
    steps: tuple[PlannedStep, ...] = ()
    taught: frozenset[int] = frozenset()
    passed_over: frozenset[int] = frozenset()  # prerequisites that it is now too late to teach
    minutes: float = 0
    worth: float = 0
    score: float = 0


def plan_by_rule(groundwork: Groundwork, constraints: Constraints = ALL_RULES) -> Plan:
    return Plan(_Search(groundwork, constraints).best())


def repair(
    steps: Sequence[PlannedStep], groundwork: Groundwork, constraints: Constraints = ALL_RULES
) -> tuple[PlannedStep, ...]:
    """As much of this path as the rules allow, with its reasons, and with the prerequisites that it lacks."""
    if not faults_of(steps, groundwork, constraints):
        return tuple(steps)
    reasons = {(step.candidate.resource.key, step.part): step.reason for step in steps}
    mended = _Search(groundwork, constraints, [step.candidate.resource.key for step in steps]).best()
    return tuple(replace(step, reason=reasons.get((step.candidate.resource.key, step.part), "")) for step in mended)


def worth_of(steps: Sequence[PlannedStep], groundwork: Groundwork, constraints: Constraints = ALL_RULES) -> float:
    """What the search maximises: expected gain, less for level steps and for a load that does not suit the student."""
    return _Search(groundwork, constraints).score(steps)


class _Search:
    def __init__(self, groundwork: Groundwork, constraints: Constraints, wanted: Sequence[str] = ()) -> None:
        self._options = options_of(groundwork, constraints)
        self._minutes = time_of(groundwork)
        self._load = groundwork.learner.load if constraints.load else None
        self._is_proximal = constraints.proximal
        self._wanted = frozenset(wanted)
        self._best_gain = max((candidate.gain for candidate in groundwork.candidates), default=0) or 1
        gains = (part for candidate in groundwork.candidates for part in candidate.gains)
        self._on_offer = frozenset(pk for pk, gain in gains if gain >= STEP_COST * self._best_gain)

    def best(self) -> tuple[PlannedStep, ...]:
        """Around the essential candidate or, where time is short, as far towards it as time allows."""
        essential = next((place for place, each in enumerate(self._options) if each.candidate.is_essential), None)
        core = [] if essential is None else lead_up(self._options[: essential + 1])
        for kept in reversed(range(len(core) + 1)):
            if trails := [trail for trail in self._around(core[:kept]) if trail.steps]:
                return max(trails, key=lambda trail: trail.score).steps
        return ()

    def _around(self, core: list[Option]) -> list[Trail]:
        """The best paths that hold all of these."""
        trails, ahead = [Trail()], core
        for option in self._options:
            is_core = bool(ahead) and option is ahead[0]
            ahead = ahead[is_core:]
            longer = [new for trail in trails for new in self._extended(trail, option) if self._has_room(new, ahead)]
            by_length: Mapping[int, list[Trail]] = defaultdict(list)
            for trail in longer if is_core else (*trails, *longer):
                by_length[len(trail.steps)].append(trail)
            trails = [trail for alike in by_length.values() for trail in nlargest(BEAM, alike, lambda t: t.score)]
        return trails

    def _has_room(self, trail: Trail, ahead: list[Option]) -> bool:
        """For the rest of the core, the last of which may be cut short."""
        if not ahead:
            return True
        steps = [*trail.steps, *(step for option in ahead[:-1] for step in option.steps), ahead[-1].steps[0]]
        return (
            len(steps) <= MOST_STEPS
            and sum(step.minutes for step in steps) <= self._minutes + ROUNDING
            and not _is_cut_short(trail)
            and not any(option.teaches & trail.passed_over for option in ahead)
        )

    def _extended(self, trail: Trail, option: Option) -> Iterator[Trail]:
        if _is_cut_short(trail) or option.teaches & trail.passed_over or not option.needs <= trail.taught:
            return
        steps, minutes = trail.steps, trail.minutes
        for step in option.steps[: MOST_STEPS - len(steps)]:
            if steps and minutes + step.minutes > self._minutes + ROUNDING:
                break
            steps, minutes = (*steps, step), minutes + step.minutes
        if added := len(steps) - len(trail.steps):
            yield self._with(trail, option, added)

    def score(self, steps: Sequence[PlannedStep]) -> float:
        trail, by_key = Trail(), {option.resource.key: option for option in self._options}
        for key, parts in Counter(step.candidate.resource.key for step in steps).items():
            trail = self._with(trail, by_key[key], parts)
        return trail.score

    def _with(self, trail: Trail, option: Option, parts: int) -> Trail:
        options, missing, added = (*trail.options, option), option.rests_on - trail.taught, option.steps[:parts]
        gain = self._gain(option, trail.taught) * (UNPREPARED if missing & self._on_offer else 1)
        worth = trail.worth + gain * self._stretch(trail, option, parts) - self._cost(trail, option, parts)
        return Trail(
            options,
            (*trail.steps, *added),
            trail.taught | option.teaches,
            trail.passed_over | missing,
            sum((step.minutes for step in added), trail.minutes),
            worth,
            score=worth - abs(worth) * self._mismatch(options),
        )

    def _gain(self, option: Option, taught: frozenset[int]) -> float:
        """As a share of the best. In a repair, what was chosen outweighs every cost, and the rest has no worth."""
        candidate = option.candidate
        repeated = sum(gain for pk, gain in candidate.gains if pk in taught)
        share = (candidate.gain - (1 - SECOND_READING) * repeated) / self._best_gain
        return (MOST_STEPS + share) * (option.resource.key in self._wanted) if self._wanted else share

    def _stretch(self, trail: Trail, option: Option, steps: int) -> float:
        """How much of its gain a resource gives here. New material is read in order, however level that is."""
        is_level = bool(trail.options) and trail.options[-1].resource.difficulty == option.resource.difficulty
        level_steps = steps - 1 + is_level if self._is_proximal and not _is_new(option) else 0
        return (steps - (1 - LEVEL_STEP) * level_steps) / len(option.steps)

    def _cost(self, trail: Trail, option: Option, steps: int) -> float:
        resource = option.resource
        reversals = self._is_proximal and sum(
            earlier.resource.position > resource.position
            and (earlier.resource.document_id == resource.document_id or (_is_new(earlier) and _is_new(option)))
            for earlier in trail.options
        )
        return STEP_COST * steps + BACKTRACK_COST * reversals

    def _mismatch(self, options: Sequence[Option]) -> float:
        if not self._load or self._wanted:
            return 0
        path_load = sum(option.resource.minutes for option in options) / len(options)
        miss = abs(path_load - self._load) / self._load
        return MISMATCH * miss / (1 + miss)


def _is_cut_short(trail: Trail) -> bool:
    return bool(trail.steps) and trail.steps[-1].part < trail.steps[-1].parts


def _is_new(option: Option) -> bool:
    causes = option.candidate.causes
    return bool(causes) and causes[0].why is Why.NEXT
