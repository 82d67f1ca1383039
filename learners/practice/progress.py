"""A student's mastery of each concept, as they may see it."""

from dataclasses import dataclass
from graphlib import TopologicalSorter

from domain.scaffolding import Scaffold
from knowledge.graph import VisibleConcept
from knowledge.models import Passage
from learners.practice.outlook import Outlook


@dataclass(frozen=True)
class Progress:
    id: int
    name: str
    mastery: float | None
    answers: int
    established: bool
    scaffold: Scaffold
    due: bool
    can_practise: bool
    prerequisites: list[int]  # the nearest among those listed
    depth: int  # the longest chain of them below it
    group: str  # the title of the material that introduces it


def progress_of(outlook: Outlook) -> list[Progress]:
    """The core concepts and any with evidence, in course order."""
    listed = [each for each in outlook.in_course_order if each.core or each.id in outlook.standings]
    prerequisites = _among({concept.id for concept in listed}, outlook.concepts)
    introductions = Passage.objects.filter(pk__in=[concept.introduction for concept in listed])
    titles = dict(introductions.values_list("pk", "document__title"))
    depths: dict[int, int] = {}
    for pk in TopologicalSorter(prerequisites).static_order():
        depths[pk] = max((depths[earlier] + 1 for earlier in prerequisites[pk]), default=0)
    return [
        Progress(
            id=concept.id,
            name=concept.name,
            mastery=outlook.mastery(concept.id),
            answers=standing.answers if (standing := outlook.standings.get(concept.id)) else 0,
            established=bool(standing and standing.is_established),
            scaffold=outlook.scaffold(concept.id),
            due=concept.id in outlook.due,
            can_practise=concept.id in outlook.practicable,
            prerequisites=prerequisites[concept.id],
            depth=depths[concept.id],
            group=titles.get(concept.introduction, ""),
        )
        for concept in listed
    ]


def _among(listed: set[int], concepts: dict[int, VisibleConcept]) -> dict[int, list[int]]:
    """Each listed concept's prerequisites, where one that is not listed passes on its own."""
    nearest: dict[int, set[int]] = {}
    for pk in TopologicalSorter({pk: concept.prerequisites for pk, concept in concepts.items()}).static_order():
        nearest[pk] = {
            each for one in concepts[pk].prerequisites for each in ([one] if one in listed else nearest[one])
        }
    return {pk: sorted(nearest[pk]) for pk in listed}
