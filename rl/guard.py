"""Noticing that a policy does worse than the heuristic."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rl.gain import Gain, Reaction, TooLittleData, estimate_gain

CHECK_EVERY = 20  # reactions
# Only the latest reactions, so that a good past cannot hide a bad present. The short window finds a large loss early.
WINDOWS = (250, 1000)
PATIENCE = 200  # reactions; the first trials cost something even where they will soon pay
MOST_FROM_A_STUDENT = 10
STANDARD_ERRORS = 3.5  # the question is asked hundreds of times, and one false alarm ends the learning


def credible_loss(latest_first: Sequence[Reaction]) -> Gain | None:
    seen: Counter[int] = Counter()
    reactions = []
    for reaction in latest_first[: max(WINDOWS)]:
        seen[reaction.student] += 1
        if seen[reaction.student] <= MOST_FROM_A_STUDENT:
            reactions.append(reaction)
    for window in WINDOWS if len(reactions) >= PATIENCE else ():
        with suppress(TooLittleData):
            gain = estimate_gain(reactions[:window])
            if gain.estimate < -STANDARD_ERRORS * gain.standard_error:
                return gain
    return None
