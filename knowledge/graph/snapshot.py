"""A course's graph in memory, as fresh as the database. Never changed once built, so threads may share it."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from courses.access import Clearance
from domain.concepts import Relation
from domain.vocabulary import Language
from knowledge.graph.phrases import Matcher, key_of
from knowledge.models import Concept, Document, Edge, Mention
from storage.prepared import prepared

_MAX_ROWS = 1_500_000  # over all courses; a row takes about 100 bytes
_ROWS_A_CONCEPT = 30  # for its vector and names
_NO_DOCUMENT = -1
_VIEWS_REMEMBERED = 8

Result = TypeVar("Result")
State = tuple[tuple[int, str, str, str | None], ...]


class Arc(NamedTuple):
    source: int
    relation: Relation
    target: int
    passage: int | None
    document: int


class Snapshot:
    """Concepts and documents go by their row here. Hidden concepts and removed edges are left out."""

    def __init__(self, course_id: int, state: State) -> None:
        self.state = state
        self.remembered: dict[object, Any] = {}
        concepts = list(Concept.objects.filter(course_id=course_id, hidden=False).order_by("key"))
        self.ids = [concept.pk for concept in concepts]
        self.names = [concept.name for concept in concepts]
        self.languages = [Language(concept.language) for concept in concepts]
        self.standing = [(concept.centrality, concept.core, concept.introduction_id) for concept in concepts]
        rows = {pk: row for row, pk in enumerate(self.ids)}
        documents = {pk: row for row, (pk, *_) in enumerate(state)}
        self._index_names(concepts)
        self._index_vectors(concepts)
        self._load_mentions(course_id, rows, documents)
        self._load_edges(course_id, rows, documents)
        self.size = _ROWS_A_CONCEPT * len(concepts) + len(self.mention_passage) + 3 * sum(map(len, self.arcs))

    def _index_names(self, concepts: list[Concept]) -> None:
        self.keys = [concept.key for concept in concepts]
        named: dict[str, list[int]] = defaultdict(list)
        self.with_stem: dict[str, list[int]] = defaultdict(list)
        for row, concept in enumerate(concepts):
            others = [*concept.aliases, concept.name] if concept.renamed else concept.aliases
            for key in {concept.key, *(key_of(name, self.languages[row]) for name in others)}:
                named[key].append(row)
            for stem in set(concept.key.split()):
                self.with_stem[stem].append(row)
        self.matcher = Matcher(dict(named))

    def _index_vectors(self, concepts: list[Concept]) -> None:
        by_model = defaultdict(list)
        for row, concept in enumerate(concepts):
            if concept.embedder_name:
                by_model[concept.embedder_name, len(concept.vector) // 4].append(row)
        self.vectors: dict[tuple[str, int], tuple[NDArray[np.int64], NDArray[np.float32]]] = {}
        for (name, size), rows in by_model.items():
            matrix = np.frombuffer(b"".join(concepts[row].vector for row in rows), dtype="<f4").reshape(-1, size)
            self.vectors[name, size] = np.array(rows), matrix

    def _load_mentions(self, course_id: int, rows: dict[int, int], documents: dict[int, int]) -> None:
        found = Mention.objects.filter(concept__course_id=course_id)
        mentions = sorted(
            (rows[concept], passage, documents[document], defines)
            for concept, passage, document, defines in found.values_list(
                "concept", "passage", "passage__document", "defines"
            )
            if concept in rows and document in documents
        )
        columns = np.array(mentions, dtype=np.int64).reshape(-1, 4).T.copy()
        self.mention_concept, self.mention_passage, self.mention_document, self.mention_defines = columns
        self.mention_starts = np.searchsorted(self.mention_concept, np.arange(len(rows) + 1))

    def _load_edges(self, course_id: int, rows: dict[int, int], documents: dict[int, int]) -> None:
        self.arcs: list[list[Arc]] = [[] for _ in rows]  # both ends list each one
        edges = Edge.objects.filter(course_id=course_id, removed=False).order_by("source__key", "target__key")
        for source, relation, target, passage, document in edges.values_list(
            "source", "relation", "target", "passage", "passage__document"
        ):
            if source in rows and target in rows and (document is None or document in documents):
                arc = Arc(
                    rows[source], Relation(relation), rows[target], passage, documents.get(document, _NO_DOCUMENT)
                )
                self.arcs[arc.source].append(arc)
                self.arcs[arc.target].append(arc)


class GraphView:
    """The part of a graph that one reader may see."""

    def __init__(self, graph: Snapshot, clearance: Clearance) -> None:
        self.graph = graph
        # The last place stands for no document: a teacher's edge is seen wherever its two concepts are.
        self._documents = np.array([*(clearance.admits(audience) for _, _, audience, _ in graph.state), True])
        seen = graph.mention_concept[self._documents[graph.mention_document]]
        self.mention_counts = np.bincount(seen, minlength=len(graph.ids))
        self.concepts: NDArray[np.bool_] = self.mention_counts > 0

    def remembered(self, work_out: "Callable[[GraphView], Result]") -> Result:
        """Worked out once for all readers who see the same documents."""
        memory, key = self.graph.remembered, (work_out, self._documents.tobytes())
        result: Result | None = memory.get(key)
        if result is None:
            if len(memory) >= _VIEWS_REMEMBERED:
                memory.clear()
            result = memory[key] = work_out(self)
        return result

    def arcs(self, row: int) -> list[Arc]:
        shown, documents = self.concepts, self._documents
        return [
            arc for arc in self.graph.arcs[row] if documents[arc.document] and shown[arc.source] and shown[arc.target]
        ]

    def mentions(self, row: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The passages that name a concept, and whether each defines it."""
        graph = self.graph
        own = slice(graph.mention_starts[row], graph.mention_starts[row + 1])
        seen = self._documents[graph.mention_document[own]]
        return graph.mention_passage[own][seen], graph.mention_defines[own][seen]


class SnapshotCache:
    """Drops the courses that were used longest ago once it holds more than `max_rows`."""

    def __init__(self, max_rows: int) -> None:
        self._max_rows = max_rows
        self._graphs: OrderedDict[int, Snapshot] = OrderedDict()
        self._lock = threading.Lock()
        self._loading = [threading.Lock() for _ in range(16)]

    def get(self, course_id: int) -> Snapshot:
        state = _state(course_id)
        graph = self._graphs.get(course_id)
        if graph is None or graph.state != state:
            with self._loading[course_id % len(self._loading)]:  # a class that asks at once loads it once
                graph = self._graphs.get(course_id)
                graph = graph if graph and graph.state == state else _load(course_id)
                self._keep(course_id, graph)
        else:
            self._keep(course_id, graph)
        return graph

    def _keep(self, course_id: int, graph: Snapshot) -> None:
        with self._lock:
            self._graphs.pop(course_id, None)
            held = graph.size + sum(other.size for other in self._graphs.values())
            while self._graphs and held > self._max_rows:
                held -= self._graphs.popitem(last=False)[1].size
            self._graphs[course_id] = graph


def _load(course_id: int) -> Snapshot:
    """Loading takes several queries. They saw one graph if its revision is the same after them."""
    after = _state(course_id)
    while True:
        graph, after = Snapshot(course_id, after), _state(course_id)
        if {revision for *_, revision in graph.state} == {revision for *_, revision in after}:
            return graph


def _state(course_id: int) -> State:
    """One query says whether the graph or its material has changed, and who may see each document right now."""
    return tuple(_revisions(course_id))


@prepared
def _revisions(course_id: int) -> QuerySet[Document, Any]:
    documents = Document.objects.filter(course_id=course_id).order_by("pk")
    return documents.values_list("pk", "revision", "audience", "course__graph__revision")


_graphs = SnapshotCache(_MAX_ROWS)


def view_of(clearance: Clearance) -> GraphView:
    return GraphView(_graphs.get(clearance.course_id), clearance)
