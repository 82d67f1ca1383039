"""An evaluation's reports in a teacher's words."""

from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from knowledge.metrics import Estimate, estimate_score
from knowledge.models import QualityCheck
from orchestrator.evaluation.report import Measure, Report, SetKind, Trial

_MEASURES = [
    (
        "retrieval",
        Measure.COVERED,
        _("Recognises questions on the material"),
        _("Otherwise it tells the student that the material does not cover them."),
    ),
    (
        "retrieval",
        Measure.HIT_RATE,
        _("Finds the right passage"),
        _("The passage with the answer is among the first that it finds."),
    ),
    (
        "retrieval",
        Measure.DECLINED,
        _("Declines questions on other subjects"),
        _("It does not pretend that the material covers them."),
    ),
    (
        "answers",
        Measure.FAITHFULNESS,
        _("Keeps to the material"),
        _("The share of its statements that the passages support. A paraphrase can count as unsupported."),
    ),
]


@dataclass(frozen=True)
class Figure:
    title: StrOrPromise
    meaning: StrOrPromise
    now: Estimate
    before: Estimate | None

    @property
    def change(self) -> tuple[str, str]:
        """In words, and the tone of its badge. A former value inside the new interval could be chance."""
        if self.before is None or self.now.low is None or self.now.high is None:
            return "", ""
        if self.before.mean < min(self.now.low, self.now.mean):
            return gettext("Better"), "good"
        if self.before.mean > max(self.now.high, self.now.mean):
            return gettext("Worse"), "bad"
        return gettext("About the same"), ""


class Findings:
    def __init__(self, check: QualityCheck) -> None:
        self.when = check.created_at
        self.has_answers = check.answers is not None
        reports = [Report.model_validate(report) for report in (check.retrieval, check.answers) if report]
        sets = [(report.subject, found) for report in reports for found in report.sets]
        self.is_easy = any(found.kind is SetKind.BY_CODE for _subject, found in sets)
        self.trials = [(subject, trial) for subject, found in sets for trial in found.columns[0].trials]

    def figures(self, previous: "Findings | None") -> list[Figure]:
        return [
            Figure(title, meaning, now, previous._estimate(subject, measure) if previous else None)
            for subject, measure, title, meaning in _MEASURES
            if (now := self._estimate(subject, measure))
        ]

    @property
    def failed(self) -> list[tuple[Trial, str]]:
        """The worst first. Not those that code wrote from phrases that may not be terms."""
        telling = sorted((trial for _subject, trial in self.trials if not trial.is_weak), key=lambda t: -t.severity)
        return list({(t.question, fault): (t, fault) for t in telling if (fault := fault_of(t))}.values())

    def _estimate(self, subject: str, measure: Measure) -> Estimate | None:
        scores = [trial.scores[measure] for asked, trial in self.trials if asked == subject and measure in trial.scores]
        return estimate_score(scores) if scores else None


def fault_of(trial: Trial) -> str:
    scores = trial.scores
    if trial.failure:
        return gettext("The chat model gave no answer.")
    if scores.get(Measure.DECLINED) == 0:
        return gettext("It is on another subject, but was taken as covered.")
    if scores.get(Measure.COVERED) == 0:
        return gettext("It was not answered from the material.")
    if scores.get(Measure.HIT_RATE) == 0:
        return gettext("The passage with the answer was not found.")
    if scores.get(Measure.FAITHFULNESS, 1) < 1:
        return gettext("The answer says something that its passages may not support.")
    return ""
