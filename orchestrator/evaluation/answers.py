"""Putting the questions to the whole tutor, once for each chat model, and scoring its replies."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

from agents import examiner
from agents.synthesis import check_claims
from agents.teaching import material_of
from courses.models import Course
from inference.embedding import Embedder
from inference.errors import ModelError, ModelUnavailable
from inference.models import chat_model, using_chat_model
from knowledge import metrics
from orchestrator.evaluation.cases import Case, Cases
from orchestrator.evaluation.material import place_of
from orchestrator.evaluation.rehearsal import Reply, rehearse
from orchestrator.evaluation.report import (
    Column,
    EvaluationFailed,
    Measure,
    Report,
    SetKind,
    SetReport,
    Trial,
    distinct,
)
from orchestrator.evaluation.request import Progress, Request, tracked
from orchestrator.models import Outcome
from orchestrator.tutor.warming import warm_up
from storage.connections import release_connection

NO_MODEL = "none"
FAILURES_TO_GIVE_UP = 5  # in a row
_LOW_RECALL, _LOW_RELEVANCY = 0.5, 0.35


@dataclass
class Sitting:
    """One model's go at the questions."""

    model: str
    replies: dict[str, Reply] = field(default_factory=dict)  # by question
    failure: str = ""  # why it ended early


@dataclass(frozen=True)
class Marks:
    claims: list[tuple[str, bool]]  # each with whether the sources support it
    relevancy: float


def ask_every_model(course: Course, request: Request, cases: Cases, progress: Progress) -> list[Sitting]:
    progress("Preparing the tutor", 0, 1)
    warm_up()  # or the first model would be timed for it
    progress("Preparing the tutor", 1, 1)
    questions = distinct(case.question for case_set in cases.sets for case in case_set.cases)
    return [_sit(course, name, questions, progress) for name in distinct(request.models)]


def _sit(course: Course, name: str, questions: list[str], progress: Progress) -> Sitting:
    sitting = Sitting(name or "The chat model")
    try:
        with using_chat_model(name) as loaded:
            sitting.model, in_a_row = loaded or NO_MODEL, 0
            for question in tracked(questions, f"Answering with {sitting.model}", progress):
                reply = sitting.replies[question] = rehearse(course, question, has_model=bool(loaded))
                if reply.failure or reply.usage.calls:  # a declined question says nothing of the model
                    in_a_row = in_a_row + 1 if reply.failure else 0
                if in_a_row == FAILURES_TO_GIVE_UP:
                    sitting.failure = f"stopped after {in_a_row} failures in a row. {reply.failure}"
                    break
    except ModelUnavailable as error:
        sitting.failure = str(error)
    replies = sitting.replies.values()
    failures = [reply.failure for reply in replies if reply.failure]
    if failures and not sitting.failure and not any(reply.body and not reply.failure for reply in replies):
        sitting.failure = f"every answer failed. {failures[-1]}"
    return sitting


def score_answers(
    course: Course, request: Request, cases: Cases, sittings: list[Sitting], embedder: Embedder, progress: Progress
) -> Report:
    failed = [f"{sitting.model}: {sitting.failure}" for sitting in sittings if sitting.failure]
    sittings = [sitting for sitting in sittings if not sitting.failure]
    if not sittings:
        raise EvaluationFailed(" ".join(failed))
    report = Report(subject="answers", course=course.code, seed=request.seed, sets=[], notes=cases.notes, failed=failed)
    with ExitStack() as models:
        if request.judge is not None:
            try:
                report.judge = models.enter_context(using_chat_model(request.judge))
            except ModelUnavailable as error:
                report.failed.append(f"The judge {request.judge}, for which code stood in: {error}")
        scorer = _Scorer(embedder, has_judge=bool(report.judge))
        for case_set in cases.sets:
            score = _off_topic if case_set.kind is SetKind.OFF_TOPIC else scorer.score
            columns = []
            for sitting in sittings:
                scored = tracked(case_set.cases, f"Scoring {sitting.model} ({case_set.kind})", progress)
                trials = [_trial(case, sitting.replies[case.question], score) for case in scored]
                columns.append(Column.of(sitting.model, trials))
            report.sets.append(SetReport(kind=case_set.kind, origin=case_set.origin, columns=columns))
    if scorer.unjudged:
        (report.notes if scorer.judged else report.failed).append(
            f"The judge {report.judge} failed on {len(scorer.unjudged)} of {len(scorer.unjudged) + scorer.judged} "
            f"answers, which have no faithfulness or relevancy. {scorer.unjudged[-1]}"
        )
    return report


def _trial(case: Case, reply: Reply, score: Callable[[Trial, Reply], None]) -> Trial:
    trial = case.trial()
    trial.answer, trial.failure = reply.text, reply.failure
    trial.found = [place_of(source.citation.source, source.citation.locator) for source in reply.sources]
    if not reply.failure:
        score(trial, reply)
    return trial


def _off_topic(trial: Trial, reply: Reply) -> None:
    """An answer under the label for questions outside the material is the course's way of declining."""
    passes_as_covered = bool(reply.body)
    trial.score({Measure.DECLINED: not passes_as_covered})
    if passes_as_covered:
        trial.problem, trial.severity = "Answered as if the material covered it.", 1


class _Scorer:
    def __init__(self, embedder: Embedder, *, has_judge: bool) -> None:
        self._embedder = embedder
        self._has_judge = has_judge
        self._in_a_row = 0
        self.judged = 0
        self.unjudged: list[str] = []  # the cause for each

    def score(self, trial: Trial, reply: Reply) -> None:
        """Only answers from the material get more than `COVERED`, or declining would look brief and faithful."""
        trial.score({Measure.COVERED: bool(reply.body)})
        if not reply.body:
            trial.problem, trial.severity = _why_unanswered(reply), 1
            return
        trial.score(
            {
                Measure.REFERENCE_RECALL: metrics.word_recall(trial.reference, reply.body, reply.language),
                Measure.WORDS: len(reply.body.split()),
                Measure.INPUT_TOKENS: reply.usage.input_tokens,
                Measure.OUTPUT_TOKENS: reply.usage.output_tokens,
                Measure.SECONDS: reply.seconds,
            }
        )
        marks = self._marks(trial.question, reply)
        if marks:
            faithfulness = metrics.faithfulness([supported for _, supported in marks.claims])
            trial.score({Measure.FAITHFULNESS: faithfulness, Measure.RELEVANCY: marks.relevancy})
        trial.severity, trial.problem = _problem(trial.scores, marks)

    def _marks(self, question: str, reply: Reply) -> Marks | None:
        claims = check_claims(reply.body, reply.sources, self._embedder)
        if not self._has_judge:
            relevancy = metrics.relevancy(*self._embedder.embed([question, reply.body]))
            return Marks([(claim.text, claim.source is not None) for claim in claims], relevancy)
        if self._in_a_row == FAILURES_TO_GIVE_UP:
            self.unjudged.append(self.unjudged[-1])
            return None
        texts = [claim.text for claim in claims]
        release_connection()
        try:
            judgement = examiner.judge(
                question, reply.body, texts, material_of(reply.sources), reply.language, chat_model("examiner")
            )
        except ModelError as error:
            self._in_a_row += 1
            self.unjudged.append(str(error))
            return None
        self.judged, self._in_a_row = self.judged + 1, 0
        return Marks(list(zip(texts, judgement.supported, strict=True)), judgement.relevancy)


def _why_unanswered(reply: Reply) -> str:
    if reply.outcome in (Outcome.NOT_COVERED, Outcome.OUTSIDE, Outcome.WITHHELD, Outcome.SUPPORT):
        return f"{reply.outcome.label}."
    return f"Read as a message of the kind “{reply.intent}”, and not answered from the material."


def _problem(scores: dict[Measure, float], marks: Marks | None) -> tuple[float, str]:
    problems = [(0.0, "")]
    if marks and (unsupported := [text for text, supported in marks.claims if not supported]):
        share = f"{len(unsupported)} of {len(marks.claims)}"
        problems.append((0.9 * (1 - scores[Measure.FAITHFULNESS]), f"Unsupported claims, {share}: “{unsupported[0]}”"))
    if (recall := scores.get(Measure.REFERENCE_RECALL, 1)) < _LOW_RECALL:
        problems.append((0.8 * (1 - recall), "The answer lacks most of the reference answer's words."))
    if marks and marks.relevancy < _LOW_RELEVANCY:
        problems.append((0.4 * (1 - marks.relevancy), "The answer may be beside the question."))
    return max(problems)
