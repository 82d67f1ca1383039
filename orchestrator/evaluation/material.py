"""The material under test: what a student with no groups may see."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePath

from agents.examiner import Excerpt
from courses.access import student_clearance
from courses.models import Course
from domain.text import fold
from domain.vocabulary import Language
from knowledge.models import Document, Mention, Passage
from orchestrator.evaluation.report import EvaluationFailed

_SOURCE_SEPARATOR = re.compile(r"[;|,\n]")


@dataclass(frozen=True)
class KnownPassage:
    id: int
    document_id: int
    place: str
    digest: str
    headings: list[str]
    excerpt: Excerpt


@dataclass(frozen=True)
class Target:
    """Where a question's answer is. Any of these passages counts."""

    name: str
    passage_ids: frozenset[int]


class CourseMaterial:
    def __init__(self, course: Course) -> None:
        clearance = student_clearance(course)
        documents = list(Document.objects.filter(course=course))
        visible = {document.pk: document for document in documents if clearance.admits(document.audience)}
        rows = Passage.objects.filter(document__course=course).defer("vector").order_by("document_id", "position")
        concepts: dict[int, list[str]] = defaultdict(list)
        mentions = Mention.objects.filter(concept__course=course, concept__hidden=False).order_by("concept__name")
        for passage_id, concept in mentions.values_list("passage_id", "concept__name"):
            concepts[passage_id].append(concept)
        self.passages = [
            _known(row, visible[row.document_id], concepts[row.pk]) for row in rows if row.document_id in visible
        ]
        if not self.passages:
            raise EvaluationFailed(f"{course} has no material that students can see. Add some with `ela ingest`.")

        self._with_text: dict[str, set[int]] = defaultdict(set)
        in_document: dict[int, set[int]] = defaultdict(set)
        for passage in self.passages:
            self._with_text[passage.digest].add(passage.id)
            in_document[passage.document_id].add(passage.id)
        self._called: dict[str, Target] = {}
        for document in documents:
            for name in {fold(document.name), fold(PurePath(document.name).stem), fold(document.title)}:
                namesake = self._called.get(name, Target(document.name, frozenset()))
                self._called[name] = Target(namesake.name, namesake.passage_ids | in_document[document.pk])

    def target_of(self, passage: KnownPassage) -> Target:
        return Target(passage.place, frozenset(self._with_text[passage.digest]))

    def sources_in(self, cell: str) -> dict[str, Target | None]:
        """Each source that the cell names by file name, path or title. A hidden one has no passages."""
        names = [cell] if self._source(cell) else filter(None, map(str.strip, _SOURCE_SEPARATOR.split(cell)))
        return {name: self._source(name) for name in names}

    def _source(self, name: str) -> Target | None:
        file_name = name if _SOURCE_SEPARATOR.search(name) else name.replace("\\", "/").rpartition("/")[2]
        return self._called.get(fold(name)) or self._called.get(fold(file_name))


def place_of(source: str, locator: str) -> str:
    return f"{source} ({locator})" if locator else source


def _known(passage: Passage, document: Document, concepts: list[str]) -> KnownPassage:
    headings = passage.headings or [document.title]
    return KnownPassage(
        passage.pk,
        document.pk,
        place_of(document.name, passage.locator),
        hashlib.sha256(passage.text.encode()).hexdigest(),
        passage.headings,
        Excerpt(passage.text, headings[-1], Language(document.language), passage.term, tuple(concepts)),
    )
