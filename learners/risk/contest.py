"""Whether a model fitted on a site's students should replace the default."""

from collections.abc import Sequence
from typing import NamedTuple

from learners.risk.model import Example, RiskModel, fit
from learners.tracing.scoring import score

MIN_STUDENTS = 100
MIN_OF_EACH_OUTCOME = 20
FOLDS = 5


class Verdict(NamedTuple):
    winner: RiskModel | None  # None: the default stays
    words: str


def challenge(default: RiskModel, examples: Sequence[Example]) -> Verdict:
    """Every student is predicted by a model that was fitted without them."""
    students = sorted({example.student for example in examples})
    failed = len({example.student for example in examples if example.failed_or_left})
    passed = len({example.student for example in examples if not example.failed_or_left})
    if len(students) < MIN_STUDENTS or min(failed, passed) < MIN_OF_EACH_OUTCOME:
        return Verdict(
            None,
            f"Too little evidence. Students of finished courses: {len(students):,}, of whom {failed:,} failed or left. "
            f"A refit needs {MIN_STUDENTS}, with {MIN_OF_EACH_OUTCOME} of each outcome.",
        )

    fold_of = {student: number % FOLDS for number, student in enumerate(students)}
    models = [fit([each for each in examples if fold_of[each.student] != fold], default) for fold in range(FOLDS)]
    outcomes = [each.failed_or_left for each in examples]
    own = score([models[fold_of[each.student]].risk(each.features) for each in examples], outcomes)
    theirs = score([default.risk(each.features) for each in examples], outcomes)
    figures = (
        f"On {len(students):,} held-out students, AUC {own.auc:.3f} against the default's {theirs.auc:.3f}, "
        f"and Brier score {own.brier:.3f} against {theirs.brier:.3f}."
    )
    if (own.auc or 0) >= (theirs.auc or 0) and own.brier <= theirs.brier:
        return Verdict(fit(examples, default), f"Adopted. {figures}")
    return Verdict(None, f"Not adopted, as the default does better. {figures}")
