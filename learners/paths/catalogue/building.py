"""A whole course's resources, whoever reads them. Built once for each state of its material and graph."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from courses.access import STAFF, Clearance, module_of, student_clearance
from courses.models import Course
from domain.paths import Difficulty, Format, Resource
from domain.text import fold
from domain.units import unit_of
from domain.vocabulary import Language
from knowledge.graph.loading import is_on_subject
from knowledge.graph.order import earlier_and_later
from knowledge.graph.phrases import parse
from knowledge.graph.snapshot import Snapshot
from knowledge.models import Document, Passage
from knowledge.outline import natural_order
from knowledge.readers.formats import suffix_of
from learners.activity import Target, target_of
from learners.paths.catalogue.cutting import WORDS_A_MINUTE, Piece, Section, sections_of
from learners.paths.catalogue.teaching import Ladder, Treatment, bloom_of, teachers_of

_FORMATS = {
    **dict.fromkeys([".pptx", ".ppsx"], Format.SLIDES),
    **dict.fromkeys([".vtt", ".srt"], Format.VIDEO),
    ".ipynb": Format.CODE,
}
_PACE = {Format.TEXT: WORDS_A_MINUTE, Format.VIDEO: 150, Format.SLIDES: 80, Format.CODE: 80}  # words a minute
_CODE_FROM = 0.3  # of the words
_EVERYDAY_FROM = 8  # sections that use a lone word
_LONGEST_HEADING = 200
_BRIEF = re.compile(r"(?:assignment|homework|coursework|quiz|exam|tarea|entrega|examen|cuestionario) ?(?:\d|brief|$)")


class Entry(NamedTuple):
    resource: Resource  # with the minutes that its length suggests
    audience: str
    target: Target
    unit: int | None


class Brief(NamedTuple):
    """The text of an activity that is not for studying, such as an assignment."""

    module_id: int
    audience: str
    concept_ids: frozenset[int]


@dataclass(frozen=True)
class Shelf:
    entries: list[Entry]  # in course order
    briefs: list[Brief]
    homes: dict[int, str]  # for each concept, the key of the resource that introduces it
    places: dict[int, int]  # of passages in the course


def build_shelf(course: Course, graph: Snapshot) -> Shelf:
    documents = sorted(course.documents.all(), key=lambda document: (document.position, natural_order(document.key)))
    pieces, places = _pieces_of(documents)
    studied = [document for document in documents if pieces[document.pk] and _is_for_studying(document)]
    sections = [(document, section) for document in studied for section in sections_of(pieces[document.pk])]
    reader = _Reader(graph, student_clearance(course))
    treatments = [reader.treatment(document, section) for document, section in sections]
    prerequisites = _prerequisites(graph)
    teachers = teachers_of(treatments, prerequisites)
    ladder = Ladder(teachers, prerequisites, _everyday_words(graph, treatments))
    depths = ladder.depths()
    taught: dict[int, list[int]] = defaultdict(list)
    for pk, teaching in teachers.items():
        for place in teaching:
            taught[place].append(pk)
    entries = []
    for place, ((document, section), key) in enumerate(zip(sections, _keys(sections), strict=True)):
        concepts = reader.main_first(taught[place], treatments[place])
        unit = unit_of(document.title, document.name, PurePath(document.key).parent.name)
        resource = _resource(key, document, section, concepts, depths[place], place)
        resource = replace(resource, in_passing=frozenset(ladder.in_passing[place]).difference(concepts))
        entries.append(Entry(resource, document.audience, target_of(document), document.unit or unit))
    briefs = [
        Brief(module_id, document.audience, reader.named_in(pieces[document.pk]))
        for document in documents
        if not document.in_outline and (module_id := module_of(document.audience))
    ]
    return Shelf(entries, briefs, {pk: entries[home].resource.key for pk, (home, *_) in teachers.items()}, places)


class _Reader:
    def __init__(self, graph: Snapshot, everyone: Clearance) -> None:
        self._graph, self._everyone = graph, everyone
        self._standing = dict(zip(graph.ids, graph.standing, strict=True))
        self._mentions: dict[int, list[tuple[int, int]]] = defaultdict(list)
        columns = graph.mention_concept, graph.mention_passage, graph.mention_defines
        for row, passage, defines in zip(*(column.tolist() for column in columns), strict=True):
            self._mentions[passage].append((graph.ids[row], defines))

    def treatment(self, document: Document, section: Section) -> Treatment:
        found = Treatment(len(section.pieces), self._everyone.admits(document.audience))
        for piece in section.pieces:
            for pk, defines in self._mentions.get(piece.id, ()):
                found.mentions[pk] += 1
                if defines:
                    found.defined.add(pk)
                if self._standing[pk][2] == piece.id:
                    found.introduced.add(pk)
        language = Language(document.language)
        found.headed = self._named([heading for piece in section.pieces for heading in piece.headings[-1:]], language)
        found.headed |= {pk for pk in self._named([document.title], language) if found.dwells_on(pk)}
        return found

    def main_first(self, concepts: list[int], section: Treatment) -> tuple[int, ...]:
        return tuple(sorted(concepts, key=lambda pk: (not self._standing[pk][1], -section.weight(pk), pk)))

    def named_in(self, pieces: list[Piece]) -> frozenset[int]:
        return frozenset(pk for piece in pieces for pk, _ in self._mentions.get(piece.id, ()))

    def _named(self, headings: list[str], language: Language) -> set[int]:
        sentences = (parse(heading[:_LONGEST_HEADING], language) for heading in set(headings))
        found = (rows for sentence in sentences for rows, _, _ in self._graph.matcher.longest(sentence))
        return {self._graph.ids[row] for rows in found for row in rows}


def _is_for_studying(document: Document) -> bool:
    is_a_brief = bool(_BRIEF.match(fold(document.title)))
    return document.in_outline and document.audience != STAFF and is_on_subject(document) and not is_a_brief


def _pieces_of(documents: list[Document]) -> tuple[dict[int, list[Piece]], dict[int, int]]:
    """Each document's passages but for a glossary's entries, which are looked up, and every passage's place."""
    pieces: dict[int, list[Piece]] = defaultdict(list)
    places: dict[int, int] = {}
    for document in documents:
        rows = Passage.objects.filter(document=document).order_by("position")
        for pk, headings, locator, text, bloom, term in rows.values_list(
            "pk", "headings", "locator", "text", "bloom", "term"
        ):
            places[pk] = len(places)
            if not term:
                code = sum(len(fenced.split()) for fenced in text.split("```")[1::2])
                pieces[document.pk].append(Piece(pk, tuple(headings), locator, len(text.split()) or 1, code, bloom))
    return pieces, places


def _prerequisites(graph: Snapshot) -> dict[int, list[int]]:
    prerequisites = defaultdict(list)
    for arc in {arc for arcs in graph.arcs for arc in arcs}:
        if pair := earlier_and_later(arc.source, arc.relation, arc.target):
            prerequisites[graph.ids[pair[1]]].append(graph.ids[pair[0]])
    return {pk: sorted(below) for pk, below in prerequisites.items()}


def _everyday_words(graph: Snapshot, sections: list[Treatment]) -> set[int]:
    uses = Counter(pk for section in sections for pk in section.mentions)
    return {
        pk for pk, name in zip(graph.ids, graph.names, strict=True) if " " not in name and uses[pk] >= _EVERYDAY_FROM
    }


def _keys(sections: list[tuple[Document, Section]]) -> Iterator[str]:
    """From where a section stands, so that they outlive its passages. Digests, as a file's path is not for showing."""
    seen: Counter[tuple[str, str]] = Counter()
    for document, section in sections:
        name = document.key, section.heading
        seen[name] += 1
        yield hashlib.sha256(ascii((name, seen[name])).encode()).hexdigest()[:16]


def _resource(
    key: str, document: Document, section: Section, concepts: tuple[int, ...], depth: int, place: int
) -> Resource:
    pieces = section.pieces
    is_code = sum(piece.code_words for piece in pieces) >= _CODE_FROM * section.words
    form = _FORMATS.get(suffix_of(document.name), Format.CODE if is_code else Format.TEXT)
    return Resource(
        key=key,
        document_id=document.pk,
        module_id=module_of(document.audience),
        passage_ids=tuple(piece.id for piece in pieces),
        title=_title(document, section),
        format=form,
        concept_ids=concepts,
        minutes=max(1, section.words / _PACE[form]),
        difficulty=Difficulty(depth, bloom_of(pieces)),
        position=place,
        lengths=tuple(piece.words for piece in pieces),
        breaks=tuple(at for at, (one, other) in enumerate(pairwise(pieces), 1) if one.headings != other.headings),
    )


def _title(document: Document, section: Section) -> str:
    """The chapters of a Moodle book share its title, so their first heading tells them apart."""
    outermost = {piece.headings[:1] for piece in section.pieces}
    heading = section.heading or ("".join(outermost.pop()) if len(outermost) == 1 else "")
    return document.title if fold(heading) in fold(document.title) else f"{document.title}: {heading}"
