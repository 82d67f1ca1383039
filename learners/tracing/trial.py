"""Fit on one table of answers, and predict another."""

from collections.abc import Sequence
from dataclasses import dataclass

from learners.tracing.answers import History
from learners.tracing.bkt import DEFAULTS, chance, posterior
from learners.tracing.model import Model
from learners.tracing.scoring import Scores, score
from learners.tracing.table import Row, by_learner


@dataclass(frozen=True)
class Trial:
    """Each list follows the test's rows."""

    outcomes: list[float]
    predictions: list[float]
    baseline: list[float]

    def scores(self) -> dict[str, Scores]:
        return {"ELA Tutor": score(self.predictions, self.outcomes), "Fixed BKT": score(self.baseline, self.outcomes)}


def run_trial(train: Sequence[Row], test: Sequence[Row]) -> Trial:
    known = by_learner(train)
    model = Model.fit([[row.answer for row in rows] for rows in known.values()])
    predictions: dict[Row, float] = {}
    baseline: dict[Row, float] = {}
    for learner, rows in by_learner(test).items():
        earlier = known.get(learner, [])
        if earlier and earlier[-1].order < rows[0].order:  # the tables were split by time, so the history carries on
            rows = earlier + rows
        history = [row.answer for row in rows]
        predictions.update(zip(rows, model.trace(history), strict=True))
        baseline.update(zip(rows, fixed_bkt(history), strict=True))
    return Trial(
        [row.answer.score for row in test], [predictions[row] for row in test], [baseline[row] for row in test]
    )


def fixed_bkt(history: History) -> list[float]:
    """The textbook model with the default parameters."""
    masteries: dict[tuple[str, ...], float] = {}
    chances = []
    for answer in history:
        mastery = masteries.get(answer.concepts, DEFAULTS.prior)
        chances.append(chance(DEFAULTS, mastery))
        masteries[answer.concepts] = posterior(DEFAULTS, mastery, bool(answer.score))
    return chances
