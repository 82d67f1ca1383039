"""How well chances foretold answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learners.tracing.bkt import Floats

BANDS = 10


class Band(NamedTuple):
    low: float
    answers: int
    predicted: float
    observed: float


@dataclass(frozen=True)
class Scores:
    auc: float | None  # None if the answers are all right or all wrong
    brier: float
    log_loss: float
    bands: list[Band]

    @property
    def ece(self) -> float:
        """The expected calibration error: the gap between predicted and observed in an average answer's band."""
        gaps = sum(band.answers * abs(band.predicted - band.observed) for band in self.bands)
        return gaps / sum(band.answers for band in self.bands)


def score(predictions: Sequence[float], outcomes: Sequence[float]) -> Scores:
    chances, right = np.array(predictions), np.array(outcomes, dtype=float)
    band_of = np.minimum((chances * BANDS).astype(int), BANDS - 1)
    members = {int(band): band_of == band for band in np.unique(band_of)}
    return Scores(
        auc=_auc(chances, right),
        brier=float(np.mean((chances - right) ** 2)),
        log_loss=float(-np.log(np.where(right, chances, 1 - chances).clip(min=1e-12)).mean()),
        bands=[
            Band(band / BANDS, int(rows.sum()), float(chances[rows].mean()), float(right[rows].mean()))
            for band, rows in members.items()
        ],
    )


def as_text(models: dict[str, Scores], cases: str = "Answers", both: str = "right and wrong answers") -> str:
    """Every model's figures, and the first one's calibration."""
    lines = [f"{'':12}{'AUC':>8}{'Brier':>8}{'Log loss':>10}{'ECE':>8}"]
    for name, scores in models.items():
        auc = "-" if scores.auc is None else f"{scores.auc:.3f}"
        lines.append(f"{name:12}{auc:>8}{scores.brier:8.3f}{scores.log_loss:10.3f}{scores.ece:8.3f}")
    name, scores = next(iter(models.items()))
    if scores.auc is None:
        lines.append(f"AUC needs both {both}.")
    lines += ["", f"Calibration of {name}", f"{'Chance':12}{cases:>8}{'Predicted':>11}{'Observed':>10}"]
    lines += [
        f"{band.low:.1f} to {band.low + 1 / BANDS:.1f}  {band.answers:8,}{band.predicted:11.3f}{band.observed:10.3f}"
        for band in scores.bands
    ]
    return "\n".join(lines)


def _auc(chances: Floats, right: Floats) -> float | None:
    """How often a right answer had a higher chance than a wrong one. A tie counts half."""
    if right.all() or not right.any():
        return None
    rights, wrongs = chances[right == 1], np.sort(chances[right == 0])
    below = np.searchsorted(wrongs, rights, "left") + np.searchsorted(wrongs, rights, "right")
    return float(below.mean() / 2 / len(wrongs))
