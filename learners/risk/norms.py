"""How the class did, which tells a hard test from a weak student, and optional work from missing work."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from learners.risk.history import History, Work

MIN_CLASS = 10  # fewer say too little, and a typical class stands in
MIN_UNANIMOUS = 5  # yet if this many all left something undone, it was not theirs to hand in
TYPICAL_RATE, TYPICAL_SCORE, TYPICAL_SPREAD = 0.9, 0.75, 0.18
MIN_SPREAD = 0.1  # where nearly all get full marks, one slip is no alarm


class Norm(NamedTuple):
    """Of one assessment."""

    rate: float  # the share who handed it in
    score: float | None
    spread: float
    delay: float  # above zero where most were late: the real deadline was not the recorded one


def norms_of(histories: Sequence[History], day: float) -> dict[str, Norm]:
    """The histories are as known on the day. Who has since left plays no part, as that would tell the outcome."""
    pieces = defaultdict(list)
    for history in histories:
        takes_part = any(piece.handed_in is not None for piece in history.work)
        for piece in history.work:
            pieces[piece.key].append((piece, takes_part))
    return {key: _norm(rows, day) for key, rows in pieces.items()}


def _norm(rows: list[tuple[Work, bool]], day: float) -> Norm:
    due = [(piece, takes_part) for piece, takes_part in rows if piece.is_due_by(day)]
    handed_in = sum(piece.handed_in is not None for piece, _ in due)
    # Those who never handed anything in are left out, but a few keen students do not stand for a whole class.
    expected = max(sum(takes_part for _, takes_part in due), len(due) / 2)
    scores = [piece.score for piece, _ in rows if piece.score is not None]
    delays = [piece.delay for piece, _ in due if piece.delay is not None]
    has_rate = len(due) >= (MIN_CLASS if handed_in else MIN_UNANIMOUS)
    has_scores = len(scores) >= MIN_CLASS
    return Norm(
        rate=handed_in / expected if has_rate else TYPICAL_RATE,
        score=fmean(scores) if has_scores else None,
        spread=max(float(np.std(scores)), MIN_SPREAD) if has_scores else TYPICAL_SPREAD,
        delay=max(median(delays), 0) if len(delays) >= MIN_CLASS else 0,
    )
