"""How far a group's scores rose between two checks. Scores run from 0 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, sqrt
from statistics import NormalDist, fmean, stdev, variance

FEWEST_STUDENTS = 5
_NO_SPREAD = 1e-9


@dataclass(frozen=True)
class Gain:
    before: float
    after: float
    points: float  # the mean of each student's difference
    interval: tuple[float, float] | None  # 95%, by Student's t; None if everyone changed alike
    normalised: float | None  # Hake's: the share of the room for improvement that was made up; None without room
    effect_size: float | None  # Hedges' g_av; None if the scores have no spread to measure it by


def gain_of(pairs: Sequence[tuple[float, float]]) -> Gain | None:
    """From each student's score before and after. None if they are too few."""
    if len(pairs) < FEWEST_STUDENTS:
        return None
    firsts, seconds = zip(*pairs, strict=True)
    before, after, freedom = fmean(firsts), fmean(seconds), len(pairs) - 1
    points = after - before
    margin = t_975(freedom) * stdev(second - first for first, second in pairs) / sqrt(len(pairs))
    # The scores' own spread, not that of the differences, so that it compares with effects between two groups.
    spread = sqrt((variance(firsts) + variance(seconds)) / 2)
    return Gain(
        before=before,
        after=after,
        points=points,
        interval=(max(points - margin, -1), min(points + margin, 1)) if margin > _NO_SPREAD else None,
        normalised=points / (1 - before) if before < 1 else None,
        effect_size=_small_sample_correction(freedom) * points / spread if spread > _NO_SPREAD else None,
    )


def t_975(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's expansion: within 0.001 from four degrees of freedom up."""
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _small_sample_correction(freedom: int) -> float:
    return exp(lgamma(freedom / 2) - lgamma((freedom - 1) / 2)) / sqrt(freedom / 2)
