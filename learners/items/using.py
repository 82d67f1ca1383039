"""The questions that one reader may be asked right now."""

from collections.abc import Collection

from django.db.models import Q

from courses.access import EVERYONE, Clearance
from courses.models import Course
from knowledge.graph import visible_concepts
from knowledge.models import Passage
from learners.models import Item

IN_USE = Q(retired=False) & (
    Q(state=Item.State.APPROVED)
    | Q(state=Item.State.UNREVIEWED, source=Item.Source.DEFINITION)
    | Q(state=Item.State.UNREVIEWED, source=Item.Source.MODEL, course__model_questions=Course.ModelQuestions.USE)
)


def usable_items(clearance: Clearance, concept_ids: Collection[int] | None = None) -> list[Item]:
    """Those in use whose concept this reader may see, with every passage that they were made from."""
    if not clearance.admits(EVERYONE):
        return []
    in_use = Item.objects.filter(IN_USE, course_id=clearance.course_id).order_by("pk")
    items = list(in_use if concept_ids is None else in_use.filter(concept__in=concept_ids))
    if not items:
        return []
    concepts = {None, *(concept.id for concept in visible_concepts(clearance))}
    wanted = {passage for item in items for passage in (item.passage_id, *item.made_from.values()) if passage}
    audiences = Passage.objects.filter(pk__in=wanted).values_list("pk", "document__audience")
    seen = {passage for passage, audience in audiences if clearance.admits(audience)}
    usable = [item for item in items if item.concept_id in concepts and seen.issuperset(item.made_from.values())]
    for item in usable:
        if item.passage_id not in seen:  # a bank's question is the teacher's own, and only loses its citation
            item.passage_id = None
    return usable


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
