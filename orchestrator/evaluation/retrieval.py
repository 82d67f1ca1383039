"""Putting the questions to search: as the tutor does it, with each tier alone, and with either fusion."""

from collections.abc import Sequence

import numpy as np

from agents.translator import detect_language
from courses.access import student_clearance
from courses.models import Course
from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors
from inference.errors import ModelError
from inference.models import embedder_named
from knowledge import metrics
from knowledge.models import Concept
from knowledge.search import Findings, Query, Tier, Tuning, search
from orchestrator.evaluation.cases import Case, Cases
from orchestrator.evaluation.material import CourseMaterial, place_of
from orchestrator.evaluation.report import Column, Measure, Report, SetKind, SetReport, Trial, distinct
from orchestrator.evaluation.request import Progress, Request, tracked

WAYS = {
    "default": Tuning(),
    **{f"{tier} only": Tuning(tiers=frozenset({tier})) for tier in Tier},
    **{f"{fusion} fusion": Tuning(fusion=fusion) for fusion in Course.Fusion.values},
}
_BATCH = 32


def language_of(question: str, course: Course) -> Language:
    return detect_language(question, Language(course.language), first_message=True).language


def search_every_way(course: Course, request: Request, cases: Cases, embedder: Embedder, progress: Progress) -> Report:
    sets = []
    for case_set in cases.sets:
        is_off_topic = case_set.kind is SetKind.OFF_TOPIC
        trials: dict[str, list[Trial]] = {way: [] for way in WAYS}
        for case in tracked(case_set.cases, f"Searching ({case_set.kind})", progress):
            vector = embedder.embed([case.question])[0]
            query = Query(case.question, language_of(case.question, course), vector, embedder.name)
            for way, tuning in WAYS.items():
                findings = search(student_clearance(course), query, metrics.DEPTH, tuning=tuning)
                trials[way].append(_off_topic(case, findings) if is_off_topic else _on_topic(case, query, findings))
        columns = [Column.of(way, found) for way, found in trials.items()]
        sets.append(SetReport(kind=case_set.kind, origin=case_set.origin, columns=columns))
    notes = [*cases.notes, *_missing_tiers(course, embedder)]
    return Report(subject="retrieval", course=course.code, seed=request.seed, sets=sets, notes=notes)


def _missing_tiers(course: Course, embedder: Embedder) -> list[str]:
    notes = []
    if course.documents.exclude(embedder_name=embedder.name).exists():
        notes.append(f"{embedder.name} has not embedded all of the material, so search lacks meaning. Ingest it again.")
    if not Concept.objects.filter(course=course).exists():
        notes.append("The course has no concept graph yet, so that tier finds nothing.")
    return notes


def _trial(case: Case, findings: Findings) -> Trial:
    trial = case.trial()
    trial.found = [place_of(hit.source, hit.locator) for hit in findings.hits]
    return trial


def _off_topic(case: Case, findings: Findings) -> Trial:
    trial = _trial(case, findings)
    trial.score({Measure.DECLINED: not findings.covered})
    if findings.covered:
        trial.problem, trial.severity = "Counts as covered by the material.", 1
    return trial


def _on_topic(case: Case, query: Query, findings: Findings) -> Trial:
    trial = _trial(case, findings)
    context = findings.sources
    trial.score({Measure.COVERED: findings.covered})
    if case.targets:
        _score_ranking(trial, case, [hit.passage_id for hit in findings.hits])
        labels = case.labels(hit.passage_id for hit in context)
        trial.score({Measure.CONTEXT_PRECISION: metrics.context_precision(labels, case.expected)})
        trial.score({Measure.CONTEXT_RECALL: metrics.context_recall(labels, case.expected)})
        if case.document_id:
            in_document = metrics.hit([hit.document_id for hit in findings.hits], {case.document_id})
            trial.score({Measure.DOCUMENT_HIT_RATE: max(in_document, trial.scores[Measure.HIT_RATE])})
    elif case.reference:
        text = "\n".join(f"{hit.heading}\n{hit.text}" for hit in context)
        trial.score({Measure.REFERENCE_RECALL: metrics.word_recall(case.reference, text, query.language)})
    trial.severity, trial.problem = _problem(trial.scores)
    return trial


def _score_ranking(trial: Trial, case: Case, passage_ids: Sequence[int]) -> None:
    ranking = case.labels(passage_ids)
    measures = {Measure.HIT_RATE: metrics.hit, Measure.MRR: metrics.reciprocal_rank, Measure.NDCG: metrics.ndcg}
    trial.score({measure: metric(ranking, case.expected) for measure, metric in measures.items()})


def _problem(scores: dict[Measure, float]) -> tuple[float, str]:
    reciprocal_rank = scores.get(Measure.MRR, 1)
    if not scores[Measure.COVERED]:
        return 1, "Counts as not covered by the material."
    if reciprocal_rank == 0 and scores.get(Measure.DOCUMENT_HIT_RATE):
        return 0.8, "Search finds other passages of the expected document, but not this one."
    if reciprocal_rank == 0:
        return 0.9, f"The expected source is not among the first {metrics.DEPTH}."
    if scores.get(Measure.CONTEXT_RECALL) == 0:
        return 0.7, f"The expected source is at place {1 / reciprocal_rank:.0f}, but too weak to be used."
    if scores.get(Measure.REFERENCE_RECALL, 1) < 0.5:
        return 0.6, "The passages lack most of the reference answer's words."
    if reciprocal_rank < 1:
        return (1 - reciprocal_rank) / 2, f"The expected source is at place {1 / reciprocal_rank:.0f}."
    return 0, ""


def compare_embedders(
    report: Report, request: Request, cases: Cases, material: CourseMaterial, embedder: Embedder, progress: Progress
) -> Report:
    """By cosine alone, since search's weights suit one model. The new vectors stay in memory."""
    ranked = [
        (case_set, set_report)
        for case_set, set_report in zip(cases.sets, report.sets, strict=True)
        if any(case.targets for case in case_set.cases)
    ]
    if not request.embedders:
        return report
    if not ranked:
        report.notes.append("No question has an expected source, so embedding models cannot be compared.")
        return report
    texts = [". ".join([*passage.headings[-1:], passage.excerpt.text]) for passage in material.passages]
    for name in distinct([embedder.name, *request.embedders]):
        try:
            model = embedder if name == embedder.name else embedder_named(name)
            if model is not embedder and model.name == embedder.name:
                continue
            vectors = _embed(texts, model, progress)
            for case_set, set_report in ranked:
                set_report.embedders.append(_by_cosine(case_set.cases, model, vectors, material, progress))
        except ModelError as error:
            report.failed.append(f"{name}: {error}")
    return report


def _embed(texts: list[str], model: Embedder, progress: Progress) -> Vectors:
    starts = tracked(range(0, len(texts), _BATCH), f"Embedding with {model.name}, in batches", progress)
    return np.concatenate([model.embed(texts[start : start + _BATCH]) for start in starts])


def _by_cosine(
    cases: list[Case], model: Embedder, vectors: Vectors, material: CourseMaterial, progress: Progress
) -> Column:
    cases = [case for case in cases if case.targets]
    trials = []
    for case, vector in zip(cases, _embed([case.question for case in cases], model, progress), strict=True):
        best = [material.passages[row] for row in np.argsort(-(vectors @ vector), kind="stable")[: metrics.DEPTH]]
        trial = case.trial()
        trial.found = [passage.place for passage in best]
        _score_ranking(trial, case, [passage.id for passage in best])
        trials.append(trial)
    return Column.of(model.name, trials)
