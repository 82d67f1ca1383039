"""The part of a course's catalogue that one reader may see."""

import threading
from collections import Counter
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from courses.access import Clearance
from courses.models import Course
from domain.concepts import Relation
from domain.paths import Resource
from knowledge.graph import VisibleConcept, visible_concepts
from knowledge.graph.snapshot import GraphView, Snapshot, view_of
from learners.activity import Target, usual_minutes
from learners.paths.catalogue.building import Entry, Shelf, build_shelf

# A snapshot is replaced whenever the material or the graph changes, and its shelf goes with it.
_shelves: WeakKeyDictionary[Snapshot, Shelf] = WeakKeyDictionary()
_building = threading.Lock()


@dataclass(frozen=True)
class Catalogue:
    resources: list[Resource]  # in course order
    concepts: list[VisibleConcept]  # in course order
    successors: dict[int, list[int]]  # of each concept, as PathRAG follows edges
    homes: dict[int, str]  # for each concept, the key of the resource that introduces it
    entries: dict[str, Entry]  # by key
    briefs: dict[int, set[int]]  # by module: the concepts that an assignment's text names


def resources_for(clearance: Clearance) -> list[Resource]:
    return _resources(clearance, view_of(clearance))[1]


def catalogue_for(clearance: Clearance) -> Catalogue:
    view = view_of(clearance)
    shelf, resources = _resources(clearance, view)
    concepts = sorted(visible_concepts(clearance), key=lambda concept: shelf.places.get(concept.introduction, 0))
    briefs: dict[int, set[int]] = {}
    for brief in shelf.briefs:
        if clearance.admits(brief.audience):
            briefs.setdefault(brief.module_id, set()).update(brief.concept_ids)
    entries = {entry.resource.key: entry for entry in shelf.entries if clearance.admits(entry.audience)}
    return Catalogue(resources, concepts, _successors(view), shelf.homes, entries, briefs)


def _resources(clearance: Clearance, view: GraphView) -> tuple[Shelf, list[Resource]]:
    """A class's time on a page is shared among that page's resources by their length."""
    course = Course.objects.get(pk=clearance.course_id)
    if (shelf := _shelves.get(view.graph)) is None:
        with _building:
            shelf = _shelves[view.graph] = _shelves.get(view.graph) or build_shelf(course, view.graph)
    by_length: Counter[Target] = Counter()
    for entry in shelf.entries:
        by_length.update({entry.target: entry.resource.minutes})
    pace = {
        target: minutes / by_length[target] for target, minutes in usual_minutes(course).items() if by_length[target]
    }
    return shelf, [
        replace(resource, minutes=max(1, resource.minutes * pace[target])) if target in pace else resource
        for resource, audience, target, _ in shelf.entries
        if clearance.admits(audience)
    ]


def _successors(view: GraphView) -> dict[int, list[int]]:
    ids = view.graph.ids
    return {
        pk: [
            ids[arc.source + arc.target - row]
            for arc in view.arcs(row)
            if arc.source == row or arc.relation is Relation.RELATED
        ]
        for row, pk in enumerate(ids)
    }
