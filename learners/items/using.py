"""The questions that one reader may be asked right now."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from courses.access import EVERYONE, Clearance
from courses.models import Course
from knowledge.graph import visible_concepts
from knowledge.models import Passage
from learners.models import Item
from storage.prepared import prepared

IN_USE = Q(retired=False) & (
    Q(state=Item.State.APPROVED)
    | Q(state=Item.State.UNREVIEWED, source=Item.Source.DEFINITION)
    | Q(state=Item.State.UNREVIEWED, source=Item.Source.MODEL, course__model_questions=Course.ModelQuestions.USE)
)


def usable_items(clearance: Clearance, concept_ids: Collection[int] | None = None) -> list[Item]:
    """Those in use whose concept this reader may see, with every passage that they were made from."""
    if not clearance.admits(EVERYONE):
        return []
    course_id = clearance.course_id
    items = list(_in_use(course_id)) if concept_ids is None else _of_concepts(course_id, tuple(concept_ids))
    if not items:
        return []
    concepts = {None, *(concept.id for concept in visible_concepts(clearance))}
    wanted = {passage for item in items for passage in (item.passage_id, *item.made_from.values()) if passage}
    seen = {passage for passage, audience in _audiences(tuple(wanted)) if clearance.admits(audience)}
    usable = [item for item in items if item.concept_id in concepts and seen.issuperset(item.made_from.values())]
    for item in usable:
        if item.passage_id not in seen:  # a bank's question is the teacher's own, and only loses its citation
            item.passage_id = None
    return usable


def _in_use(course_id: int) -> QuerySet[Item]:
    return Item.objects.filter(IN_USE, course_id=course_id).order_by("pk")


@prepared
def _of_concepts(course_id: int, concept_ids: tuple[int, ...]) -> QuerySet[Item]:
    return _in_use(course_id).filter(concept__id__in=concept_ids)


@prepared
def _audiences(passage_ids: tuple[int, ...]) -> QuerySet[Passage, tuple[int, str]]:
    return Passage.objects.filter(id__in=passage_ids).values_list("pk", "document__audience")


def standing_of(item: Item) -> str:
    """What `IN_USE` makes of it, in a teacher's words."""
    if item.retired:
        return "retired"
    if item.state == Item.State.REJECTED:
        return "rejected"
    if item.source == Item.Source.BANK:
        return "released" if item.state == Item.State.APPROVED else "not released"
    if item.state == Item.State.APPROVED:
        return "approved"
    must_wait = item.source == Item.Source.MODEL and item.course.model_questions == Course.ModelQuestions.WAIT
    return "waiting for approval" if must_wait else "in use"
