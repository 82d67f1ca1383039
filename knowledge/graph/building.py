"""Bringing a course's stored graph up to date with its material."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice

from django.db import transaction
from django.db.models import Q, QuerySet

from courses.models import Course
from domain.vocabulary import Language
from inference.embedding import Embedder
from knowledge.graph.drafting import CORE_FROM, Draft, draft_graph
from knowledge.graph.loading import load_texts
from knowledge.graph.material import Node
from knowledge.graph.order import LearningOrder
from knowledge.models import Concept, ConceptGraph, Edge, Mention, Origin

Checkpoint = Callable[[], None]

_BATCH = 500
_DERIVED = ("name", "aliases", "language", "centrality", "core", "introduction_id")


@dataclass(frozen=True)
class GraphSummary:
    concepts: int
    core: int
    edges: int
    rebuilt: bool

    def __str__(self) -> str:
        return f"{self.concepts} concepts ({self.core} core), {self.edges} links" + (
            "" if self.rebuilt else ", unchanged"
        )


def build_graph(course: Course, embedder: Embedder | None, checkpoint: Checkpoint = lambda: None) -> GraphSummary:
    """Readers see the old graph or the new one. Raises `ModelError`, with the graph stored, if embedding fails."""
    rebuilt = False
    while (inputs := _inputs(course)) != _built_from(course):
        chosen = [Node(row.key, row.name, Language(row.language)) for row in _chosen(course)]
        draft = draft_graph(load_texts(course), chosen, checkpoint)
        with changing(course.pk) as graph:
            checkpoint()
            list(course.documents.select_for_update().values_list("pk"))  # so that its passages stay until we commit
            if _inputs(course) == inputs:
                ids = _store_concepts(course, draft)
                _store_mentions(course, draft, ids, checkpoint)
                _store_edges(course, draft, ids)
                graph.built_from, rebuilt = inputs, True
    if embedder:
        _embed_names(course, embedder, checkpoint)
    shown = in_material(course.concepts.filter(hidden=False))
    edges = course.edges.filter(removed=False).count()
    return GraphSummary(shown.count(), shown.filter(core=True).count(), edges, rebuilt)


@contextmanager
def changing(course_id: int) -> Iterator[ConceptGraph]:
    """A transaction in which nobody else writes to this graph."""
    with transaction.atomic():
        graph, _ = ConceptGraph.objects.select_for_update().get_or_create(course_id=course_id)
        yield graph
        graph.revision = secrets.token_hex(8)
        graph.save()


def in_material(concepts: QuerySet[Concept]) -> QuerySet[Concept]:
    return concepts.exclude(introduction=None)


def _chosen(course: Course) -> QuerySet[Concept]:
    """What teachers made, named or linked stays a concept for as long as the material mentions it."""
    linked = course.edges.filter(origin=Origin.TEACHER, removed=False)
    ends = Q(pk__in=linked.values("source")) | Q(pk__in=linked.values("target"))
    return course.concepts.filter(Q(origin=Origin.TEACHER) | Q(renamed=True) | ends).order_by("pk")


def _inputs(course: Course) -> str:
    documents = course.documents.order_by("pk").values_list("revision", "key", "audience", "position", "in_outline")
    read = [list(documents), list(_chosen(course).values_list("key", "name")), course.surveys.count()]
    read += _merges(course).items()
    return hashlib.sha256(repr(read).encode()).hexdigest()


def _merges(course: Course) -> dict[str, int]:
    """By a merged concept's key, the id of the concept that it became."""
    return dict(course.concepts.exclude(merged_into=None).order_by("pk").values_list("key", "merged_into"))


def _built_from(course: Course) -> str | None:
    return ConceptGraph.objects.filter(course=course).values_list("built_from", flat=True).first()


def _store_concepts(course: Course, draft: Draft) -> dict[str, int]:
    known = {concept.key: concept for concept in course.concepts.defer("vector")}
    new = [
        Concept(course=course, key=key, origin=Origin.MODEL if node.by_model else Origin.CODE)
        for key, node in draft.nodes.items()
        if key not in known
    ]
    nodes = dict(draft.nodes)
    keys = {concept.pk: key for key, concept in known.items()}
    for key, pk in _merges(course).items():
        if kept := nodes.get(keys[pk]) or nodes.get(key):
            nodes[keys[pk]] = replace(kept, aliases=[*kept.aliases, known[key].name, *known[key].aliases])
    changed = [concept for concept in [*known.values(), *new] if _update(concept, nodes.get(concept.key))]
    Concept.objects.bulk_update([row for row in changed if row.pk], [*_DERIVED, "embedder_name"], batch_size=100)
    Concept.objects.bulk_create(new, batch_size=_BATCH)
    return dict(course.concepts.values_list("key", "pk")) | _merges(course)


def _update(concept: Concept, node: Node | None) -> bool:
    """Whether anything changed."""
    before = [getattr(concept, name) for name in _DERIVED]
    if node is None:
        concept.centrality, concept.core, concept.introduction_id = 0, False, None
    else:
        by_teacher = concept.origin == Origin.TEACHER
        if concept.name != node.name and not concept.renamed and not by_teacher:
            concept.name, concept.embedder_name = node.name, ""
        concept.aliases, concept.language = node.aliases, node.language
        concept.centrality, concept.core = node.centrality, by_teacher or node.centrality >= CORE_FROM
        concept.introduction_id = node.introduction.id
    return before != [getattr(concept, name) for name in _DERIVED]


def _store_mentions(course: Course, draft: Draft, ids: dict[str, int], checkpoint: Checkpoint) -> None:
    found = {
        (ids[key], text.id, defines) for key, node in draft.nodes.items() for text, defines in node.mentions.items()
    }
    # Two merged concepts may share a passage that defines only one of them.
    wanted = found - {(concept, passage, False) for concept, passage, defines in found if defines}
    rows = Mention.objects.filter(concept__course=course).values_list("pk", "concept", "passage", "defines")
    stored = {(concept, passage, defines): pk for pk, concept, passage, defines in rows}
    _delete(Mention.objects.all(), [pk for mention, pk in stored.items() if mention not in wanted])
    new = iter(sorted(wanted - stored.keys()))
    while batch := list(islice(new, 10 * _BATCH)):
        checkpoint()
        Mention.objects.bulk_create(
            Mention(concept_id=concept, passage_id=passage, defines=defines) for concept, passage, defines in batch
        )


def _store_edges(course: Course, draft: Draft, ids: dict[str, int]) -> None:
    """Teachers' edges come first. Each of the others is kept if its pair is free and it closes no cycle."""
    order: LearningOrder[int] = LearningOrder()
    taken, stored, new = set(), {}, []
    for edge in course.edges.all():
        if edge.origin != Origin.TEACHER:
            stored[_content(edge)] = edge.pk
            continue
        taken.add(frozenset((edge.source_id, edge.target_id)))
        if not edge.removed:
            order.add(edge.source_id, edge.relation, edge.target_id)
    for link in draft.links:
        source, target = ids[link.source], ids[link.target]
        if source == target or frozenset((source, target)) in taken or order.add(source, link.relation, target):
            continue
        taken.add(frozenset((source, target)))
        edge = Edge(course=course, source_id=source, relation=link.relation, target_id=target, passage_id=link.text.id)
        edge.evidence, edge.origin = link.evidence, Origin.MODEL if link.by_model else Origin.CODE
        if stored.pop(_content(edge), None) is None:
            new.append(edge)
    _delete(Edge.objects.all(), list(stored.values()))
    Edge.objects.bulk_create(new, batch_size=_BATCH)


def _content(edge: Edge) -> tuple[object, ...]:
    return edge.source_id, edge.relation, edge.target_id, edge.origin, edge.passage_id, edge.evidence


def _delete(rows: QuerySet[Mention] | QuerySet[Edge], ids: list[int]) -> None:
    for start in range(0, len(ids), _BATCH):
        rows.filter(pk__in=ids[start : start + _BATCH]).delete()


def _embed_names(course: Course, embedder: Embedder, checkpoint: Checkpoint) -> None:
    stale = list(in_material(course.concepts.exclude(embedder_name=embedder.name)).values_list("pk", "name"))
    vectors: list[bytes] = []
    for start in range(0, len(stale), 64):
        checkpoint()
        vectors += [
            row.astype("<f4").tobytes() for row in embedder.embed([name for _, name in stale[start : start + 64]])
        ]
    if stale:
        with changing(course.pk):
            checkpoint()
            for (pk, name), vector in zip(stale, vectors, strict=True):
                # If it was renamed meanwhile, this is no longer its vector.
                Concept.objects.filter(pk=pk, name=name).update(vector=vector, embedder_name=embedder.name)
