"""Keeping the indexes of the courses in use, each as fresh as the database."""

import threading
from collections import OrderedDict

from domain.vocabulary import Language
from knowledge.models import Passage
from knowledge.search.index import CourseIndex, IndexedDocument, IndexedPassage

_DOCUMENT_FIELDS = [f"document__{name}" for name in ("id", "revision", "name", "title", "url", "language")]


class IndexCache:
    """Drops the courses that were searched longest ago once it holds more than `max_passages`."""

    def __init__(self, max_passages: int) -> None:
        self._max_passages = max_passages
        self._indexes: OrderedDict[int, CourseIndex] = OrderedDict()
        self._lock = threading.Lock()
        # A class that asks at once builds its index once, and few other courses wait for it.
        self._building = [threading.Lock() for _ in range(16)]

    def get(self, course_id: int, revisions: set[str]) -> CourseIndex:
        """The course's index, built again unless it holds exactly these revisions of its documents."""
        if index := self._current(course_id, revisions):
            return index
        with self._building[course_id % len(self._building)]:
            return self._current(course_id, revisions) or self._keep(course_id, _load(course_id))

    def _current(self, course_id: int, revisions: set[str]) -> CourseIndex | None:
        with self._lock:
            index = self._indexes.get(course_id)
            if index is None or {document.revision for document in index.documents} != revisions:
                return None
            self._indexes.move_to_end(course_id)
            return index

    def _keep(self, course_id: int, index: CourseIndex) -> CourseIndex:
        with self._lock:
            self._indexes.pop(course_id, None)
            held = len(index.passages) + sum(len(other.passages) for other in self._indexes.values())
            while self._indexes and held > self._max_passages:
                held -= len(self._indexes.popitem(last=False)[1].passages)
            self._indexes[course_id] = index
        return index


def _load(course_id: int) -> CourseIndex:
    # One statement sees one state of the database, even while another process replaces a document.
    rows = (
        Passage.objects.filter(document__course_id=course_id)
        .order_by("document_id", "position")
        .values_list("id", "headings", "locator", "text", "vector", "document__embedder_name", *_DOCUMENT_FIELDS)
    )
    documents: dict[int, IndexedDocument] = {}
    passages, vectors = [], []
    for pk, headings, locator, text, vector, embedder_name, document_id, revision, name, title, url, language in rows:
        if document_id not in documents:
            documents[document_id] = IndexedDocument(
                document_id, revision, name, title, url, Language(language), embedder_name
            )
        passages.append(IndexedPassage(pk, documents[document_id], headings, locator, text))
        vectors.append(bytes(vector))
    return CourseIndex(passages, vectors)
