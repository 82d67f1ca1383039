"""Keeping the indexes of the courses in use, each as fresh as the database."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import compress
from pathlib import PurePath

from courses.access import Clearance
from domain.authority import Authority
from domain.units import unit_of
from domain.vocabulary import Language
from knowledge.models import Passage
from knowledge.search.index import CourseIndex, IndexedDocument, IndexedPassage
from knowledge.search.view import View

_ViewOf = Callable[[Clearance, tuple[str, ...], tuple[str, ...]], View]

_VIEWS_PER_COURSE = 8
_PASSAGE_FIELDS = ("id", "headings", "locator", "text", "term", "bloom", "vector")
_DOCUMENT_FIELDS = ("id", "revision", "name", "title", "url", "audience", "language", "embedder_name", "unit")


def _views_of(index: CourseIndex) -> _ViewOf:
    """Readers who may see the same documents share a view, and a reader's next search finds it at once."""
    shared = lru_cache(_VIEWS_PER_COURSE)(partial(View, index))

    @lru_cache(_VIEWS_PER_COURSE)
    def view_of(clearance: Clearance, revisions: tuple[str, ...], audiences: tuple[str, ...]) -> View:
        # A document that was rewritten since they were read has another revision, and stays hidden for this search.
        return shared(frozenset(compress(revisions, map(clearance.admits, audiences))))

    return view_of


@dataclass(frozen=True)
class _Entry:
    index: CourseIndex
    view_of: _ViewOf


class IndexCache:
    """Drops the courses that were searched longest ago once it holds more than `max_bytes`. One always stays."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._entries: OrderedDict[int, _Entry] = OrderedDict()
        self._lock = threading.Lock()
        # A class that asks at once builds its index once, and few other courses wait for it.
        self._building = [threading.Lock() for _ in range(16)]

    def view(self, clearance: Clearance, audiences: Mapping[str, str]) -> View | None:
        """`audiences` has each document's by its revision. The index is built again unless it holds exactly those."""
        course_id = clearance.course_id
        if not any(map(clearance.admits, audiences.values())):
            return None
        revisions = frozenset(audiences)
        if (entry := self._current(course_id, revisions)) is None:
            with self._building[course_id % len(self._building)]:
                entry = self._current(course_id, revisions) or self._load(course_id)
        view = entry.view_of(clearance, tuple(audiences), tuple(audiences.values()))
        return view if view.size else None

    def _current(self, course_id: int, revisions: frozenset[str]) -> _Entry | None:
        with self._lock:
            entry = self._entries.get(course_id)
            if entry is None or entry.index.revisions != revisions:
                return None
            self._entries.move_to_end(course_id)
            return entry

    def _load(self, course_id: int) -> _Entry:
        with self._lock:
            self._entries.pop(course_id, None)  # first, so that two versions are never held at once
        index = CourseIndex(_passages_of(course_id))
        entry = _Entry(index, _views_of(index))
        with self._lock:
            held = index.nbytes + sum(other.index.nbytes for other in self._entries.values())
            while self._entries and held > self._max_bytes:
                held -= self._entries.popitem(last=False)[1].index.nbytes
            self._entries[course_id] = entry
        return entry


def _passages_of(course_id: int) -> Iterator[tuple[IndexedPassage, bytes]]:
    # One statement sees one state of the database, even while another process replaces a document.
    fields = [f"document__{name}" for name in (*_DOCUMENT_FIELDS, "in_outline", "key", "authority")]
    rows = (
        Passage.objects.filter(document__course_id=course_id)
        .order_by("document__position", "document__key", "position")
        .values_list(*_PASSAGE_FIELDS, *fields)
    )
    last: IndexedPassage | None = None
    for pk, headings, locator, text, term, bloom, vector, *about in rows.iterator():
        document = last.document if last and last.document.id == about[0] else _document(*about)
        if last and (last.headings, last.locator) == (headings, locator):
            headings, locator = last.headings, last.locator  # one copy for the whole section
        last = IndexedPassage(pk, document, headings, locator, text, term, bloom)
        yield last, vector


def _document(
    pk: int,
    revision: str,
    name: str,
    title: str,
    url: str,
    audience: str,
    language: str,
    embedder_name: str,
    unit: int | None,
    in_outline: bool,
    key: str,
    authority: str,
) -> IndexedDocument:
    if unit is None:
        unit = unit_of(title, name, PurePath(key).parent.name)
    is_correction = authority == Authority.CORRECTION
    return IndexedDocument(
        pk, revision, name, title, url, audience, Language(language), embedder_name, unit, in_outline, is_correction
    )
