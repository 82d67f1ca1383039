"""The load rule: how long a step may be for one student, and where a longer resource is split."""

from itertools import accumulate, pairwise

from domain.paths import Candidate, Constraints, Groundwork, PlannedStep

STRETCH = 1.5  # times a student's load
SHORTEST_LIMIT = 4.0  # minutes; someone who only skims is not served by scraps
LIMIT_WITHOUT_HABITS = 15.0
ROUNDING = 1e-6

_HEADING_PULL = 0.25  # of a part's length: how far a cut moves to fall at a heading


def longest_step(groundwork: Groundwork, constraints: Constraints) -> float:
    load = groundwork.learner.load
    suited = LIMIT_WITHOUT_HABITS if load is None else max(SHORTEST_LIMIT, STRETCH * load)
    return min(suited if constraints.load else float("inf"), time_of(groundwork))


def time_of(groundwork: Groundwork) -> float:
    return groundwork.wish.minutes or float("inf")


def split(candidate: Candidate, longest: float) -> tuple[PlannedStep, ...]:
    """Into parts of about the same length. Only a single passage can stay longer than `longest`."""
    resource = candidate.resource
    if resource.minutes <= longest + ROUNDING or len(resource.passage_ids) < 2:
        return (PlannedStep(candidate, resource.passage_ids, resource.minutes),)
    lengths = resource.lengths or (1,) * len(resource.passage_ids)
    per_word = resource.minutes / sum(lengths)
    elapsed = [words * per_word for words in accumulate(lengths, initial=0)]
    cuts = even_cuts(elapsed, longest, resource.breaks)
    return tuple(
        PlannedStep(candidate, resource.passage_ids[start:end], elapsed[end] - elapsed[start], part, len(cuts) - 1)
        for part, (start, end) in enumerate(pairwise(cuts), 1)
    )


def even_cuts(elapsed: list[float], longest: float, breaks: tuple[int, ...] = ()) -> list[int]:
    """Places from the first to the last, given the time that has passed at each."""
    cuts, last = [0], len(elapsed) - 1
    while (start := cuts[-1]) < last:
        left = elapsed[last] - elapsed[start]
        even = left / max(1, -((ROUNDING - left) // longest))
        ends = [end for end in range(start + 1, last + 1) if elapsed[end] - elapsed[start] <= longest + ROUNDING]
        misses = {
            end: abs(elapsed[end] - elapsed[start] - even) - _HEADING_PULL * even * (end in breaks) for end in ends
        }
        cuts.append(last if last in ends else min(misses, key=misses.__getitem__, default=start + 1))
    return cuts
