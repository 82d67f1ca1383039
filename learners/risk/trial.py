"""Fitting on some enrolments and predicting others, beside a baseline."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from learners.risk.features import Facts, facts_on, features_of
from learners.risk.model import ALERT_ABOVE, FITTED_AT, Example, Features, RiskModel, fit
from learners.risk.oulad import Presentation, Registration
from learners.tracing.scoring import as_text, score


class Case(NamedTuple):
    """One enrolment on one day."""

    registration: Registration
    day: float
    facts: Facts

    @property
    def can_be_judged(self) -> bool:
        """The only use of the date of leaving: to foretell what has already happened would flatter any model."""
        left_on = self.registration.left_on
        return self.registration.failed_or_left is not None and (left_on is None or left_on > self.day)

    def example(self, features: Features) -> Example:
        return Example(self.registration.student, features, bool(self.registration.failed_or_left))


class Prediction(NamedTuple):
    case: Case
    risk: float
    baseline: float


class NothingToFit(Exception):
    pass


def cases_on(day: float, presentations: Iterable[Presentation]) -> list[Case]:
    cases: list[Case] = []
    for presentation in presentations:
        students = sorted(presentation.registrations)
        facts = facts_on(day, presentation.length, [presentation.history_of(student, day) for student in students])
        cases += (Case(presentation.registrations[each], day, own) for each, own in zip(students, facts, strict=True))
    return cases


def cases_through_the_course(presentations: Iterable[Presentation]) -> list[Case]:
    """What the default model is fitted on."""
    return [case for each in presentations for stage in FITTED_AT for case in cases_on(stage * each.length, [each])]


def fit_on(cases: Iterable[Case]) -> RiskModel | None:
    examples = [case.example(features_of(case.facts)) for case in cases if case.can_be_judged and case.facts.is_enough]
    return fit(examples) if examples else None


def predict(train: Sequence[Case], test: Sequence[Case]) -> list[Prediction]:
    """With too little evidence, an enrolment gets the share of the training students who failed or left."""
    judged = [case for case in train if case.can_be_judged]
    outcomes = [bool(case.registration.failed_or_left) for case in judged]
    if len(set(outcomes)) < 2:
        raise NothingToFit
    base_rate, model = fmean(outcomes), fit_on(judged)
    simple = [case.example(_two_features(case.facts)) for case in judged if case.facts.due]
    baseline = fit(simple) if simple else None
    return [
        Prediction(
            case,
            model.risk(features_of(case.facts)) if model and case.facts.is_enough else base_rate,
            baseline.risk(_two_features(case.facts)) if baseline and case.facts.due else base_rate,
        )
        for case in test
    ]


def measurable(predictions: Iterable[Prediction]) -> list[Prediction]:
    return [each for each in predictions if each.case.can_be_judged and each.case.facts.due]


def figures(predictions: Sequence[Prediction]) -> str:
    outcomes = [bool(each.case.registration.failed_or_left) for each in predictions]
    risks = {"ELA": [each.risk for each in predictions], "Baseline": [each.baseline for each in predictions]}
    scores = {name: score(chances, outcomes) for name, chances in risks.items()}
    lines = [
        f"Measured on {len(outcomes):,} enrolments still registered and with work due; "
        f"{fmean(outcomes):.0%} failed or withdrew.",
        "",
        as_text(scores, cases="Students", both="outcomes"),
        "",
        f"{f'Above {ALERT_ABOVE}':12}{'Alerts':>8}{'Precision':>11}{'Recall':>10}",
    ]
    for name, chances in risks.items():
        alerted = [outcome for chance, outcome in zip(chances, outcomes, strict=True) if chance > ALERT_ABOVE]
        precision, recall = (f"{sum(alerted) / count:.3f}" if count else "-" for count in (len(alerted), sum(outcomes)))
        lines.append(f"{name:12}{len(alerted):8,}{precision:>11}{recall:>10}")
    return "\n".join(lines)


def _two_features(facts: Facts) -> Features:
    scores = [piece.score for piece in facts.due if piece.score is not None]
    return {
        "constant": 1.0,
        "handed_in": fmean(piece.handed_in is not None for piece in facts.due),
        "mean_score": fmean(scores) if scores else 0.0,
    }
