from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from django.core.management import CommandError
from pydantic import BaseModel, ValidationError, field_validator

from agents.translator import detect_language
from courses.access import student_clearance
from courses.models import Course
from domain.page import Page
from domain.vocabulary import Language
from ela.management.base import ElaCommand, add_site_option, find_course
from ela.management.json_lines import BadLine, answer_records
from inference.embedding import Embedder
from inference.errors import ModelError
from inference.models import embedder
from knowledge.search import Findings, Tier, Tuning
from orchestrator.tutor.dry_run import find_after
from orchestrator.tutor.gathering import Searcher


class Line(BaseModel):
    question: str
    earlier: list[str] | None = None
    page: Page | None = None

    @field_validator("page", mode="before")
    @classmethod
    def _in_short(cls, page: object) -> object:
        return Page.known_by(page) if isinstance(page, str | int) else page


class Command(ElaCommand):
    help = 'Search as a student would. JSON lines {"question", "earlier"?, "page"?} in, {"covered", "hits"} out.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("course")
        parser.add_argument("--limit", type=int, default=5, help="hits for each question")
        parser.add_argument("--tier", action="append", choices=list(map(str, Tier)), help="use only this; repeatable")
        parser.add_argument("--fusion", choices=Course.Fusion.values, default="", help="instead of the course's")
        add_site_option(parser)

    def handle(self, *, limit: int, tier: list[str] | None, fusion: str, **options: Any) -> None:
        if limit < 1:
            raise CommandError("--limit must be at least 1.")
        course = find_course(options["course"], options["site"])
        tuning = Tuning(frozenset(map(Tier, tier or Tier)), fusion)
        searcher = Searcher(student_clearance(course), Language(course.language), limit=limit, tuning=tuning)
        answer_records("question", lambda record: self._answer(record, searcher), self.stdout)

    def _answer(self, record: Mapping[str, object], searcher: Searcher) -> dict[str, object]:
        try:
            line = Line.model_validate(record)
        except ValidationError as error:
            fault = error.errors()[0]
            raise BadLine(f'has a wrong "{fault["loc"][0]}": {fault["msg"]}.') from error
        try:
            findings = _find(line, searcher, embedder())
        except ModelError as error:
            self.stderr.write(f"Searching by words alone: {error}")
            findings = _find(line, searcher, None)
        fields = ("source", "locator", "text", "score", "relevant")
        hits, chosen = (
            [{field: getattr(hit, field) for field in fields} for hit in found]
            for found in (findings.hits, findings.sources)
        )
        how = {"kind": findings.kind, "chosen": chosen, "paths": findings.paths} if hits else {}
        return {"covered": findings.covered, "hits": hits, **how}


def _find(line: Line, searcher: Searcher, model: Embedder | None) -> Findings:
    if model:
        searcher = replace(searcher, vector_of=cache(lambda text: model.embed([text])[0]), embedder_name=model.name)
    if line.earlier or line.page:
        return find_after(line.earlier or [], line.question, replace(searcher, page=line.page or Page()), model)
    return replace(searcher, language=detect_language(line.question, searcher.language).language).find(line.question)
