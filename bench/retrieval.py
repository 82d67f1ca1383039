"""Ranking and coverage of search, in a throw-away database.

python -m bench.retrieval DATA    # the folder that holds xquad/, textbook-en/ and textbook-es/
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from agents.translator import detect_language
from bench.database import throw_away_database
from bench.retrieval_tasks import Case, all_tasks, conversation_tasks
from domain.page import Page
from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors
from inference.models import embedder

if TYPE_CHECKING:
    from knowledge.search import Findings
    from orchestrator.tutor.gathering import Searcher

COMPARED = (
    *("textbook-en", "textbook-es", "XQuAD en on en", "XQuAD es on es", "XQuAD es on en"),
    *("textbook-en: in the other language", "textbook-es: in the other language"),
)


def report_defaults(data: Path, model: Embedder | None) -> None:
    print(f"{'':48} {'asked':>5} {'hit@1':>6} {'hit@5':>6} {'MRR@5':>6} {'covered':>8} {'CPU ms':>7}")
    for name, files, cases in all_tasks(data):
        searcher = searcher_over(files, model)
        if model:
            model.embed([case.question for case in cases])  # ahead of the clock
        started = time.thread_time()
        found = _find(cases, searcher)
        milliseconds = (time.thread_time() - started) / len(cases) * 1000
        print(f"{name:48} {len(cases):5} {_ranking(cases, found):20} {_covered(found):8.1%} {milliseconds:7.2f}")


def report_tiers(data: Path, model: Embedder | None) -> None:
    from knowledge.search import Tier, Tuning

    tunings = {f"{tier} alone": Tuning(frozenset({tier})) for tier in Tier}
    tunings |= {f"{fusion} fusion": Tuning(fusion=fusion) for fusion in ("rank", "score")}
    print(f"\n{'hit@1, hit@5, MRR@5':36}", *(f"{name:>21}" for name in tunings))
    for name, files, cases in all_tasks(data):
        if name in COMPARED:
            searchers = [replace(searcher_over(files, model), tuning=tuning) for tuning in tunings.values()]
            print(f"{name:36}", *(f"{_ranking(cases, _find(cases, searcher)):>21}" for searcher in searchers))


def report_conversations(data: Path, model: Embedder | None) -> None:
    from orchestrator.tutor.dry_run import find_after

    print(f"\n{'hit@1, hit@5, MRR@5, covered':36} {'asked':>5} {'the message alone':>29} {'with its context':>29}")
    for language in Language:
        for name, files, cases in conversation_tasks(data, language):
            searcher = searcher_over(files, model)
            in_context = [
                find_after(case.earlier, case.question, replace(searcher, page=Page(title=case.page)), model)
                for case in cases
            ]
            both = (_find(cases, searcher), in_context)
            print(f"{name:36} {len(cases):5}", *(f"{_ranking(cases, run):20} {_covered(run):8.1%}" for run in both))


class RememberingEmbedder:
    """The tasks share most of their texts."""

    def __init__(self, model: Embedder) -> None:
        self.name = model.name
        self._model = model
        self._vectors: dict[str, Vectors] = {}

    def embed(self, texts: Sequence[str]) -> Vectors:
        new = [text for text in texts if text not in self._vectors]
        self._vectors.update(zip(new, self._model.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])


def searcher_over(files: Sequence[Path], model: Embedder | None) -> "Searcher":
    """For a student of the course that holds these files. It is indexed when first asked for."""
    from courses.access import student_clearance
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.graph import build_graph
    from knowledge.ingest import ingest_file
    from orchestrator.tutor.gathering import Searcher

    course = add_course(Site.default(), str(hash(tuple(files))))
    if not course.documents.exists():
        for file in files:
            ingest_file(course, file, model)
        build_graph(course, model, checkpoint=lambda: None)
    return Searcher(
        student_clearance(course),
        Language(course.documents.values_list("language", flat=True)[0]),
        lambda text: model.embed([text])[0] if model else None,
        model.name if model else "",
        limit=5,
    )


def _find(cases: list[Case], searcher: "Searcher") -> list["Findings"]:
    """As `ela search` does: the language is detected, and the course's own stands in when that is unsure."""
    return [
        replace(searcher, language=detect_language(case.question, searcher.language).language).find(case.question)
        for case in cases
    ]


def _covered(found: list["Findings"]) -> float:
    return statistics.mean(findings.covered for findings in found)


def _ranking(cases: list[Case], found: list["Findings"]) -> str:
    """Ranks count the five hits as they come back, repeats of a file included."""
    reciprocals = [
        max((1 / rank for rank, hit in enumerate(findings.hits, start=1) if case.is_right(hit)), default=0)
        for case, findings in zip(cases, found, strict=True)
        if case.is_right
    ]
    if not reciprocals:
        return ""
    ranks = np.array(reciprocals)
    return f"{np.mean(ranks == 1):6.3f} {np.mean(ranks > 0):6.3f} {ranks.mean():6.3f}"


def main() -> None:
    reports = {"defaults": report_defaults, "tiers": report_tiers, "conversations": report_conversations}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=reports, help="one of the three tables")
    parser.add_argument("--words-alone", action="store_true", help="search as when the embedder is unavailable")
    options = parser.parse_args()
    with throw_away_database():
        model = None if options.words_alone else RememberingEmbedder(embedder())
        for name in [options.only] if options.only else reports:
            reports[name](options.data, model)


if __name__ == "__main__":
    main()
