"""A course's units, with the practice questions that every student may be asked about each."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePath

from django.utils import translation
from django.utils.translation import gettext as _

from courses.access import Clearance, student_clearance
from courses.models import Course
from domain.units import unit_mentioned, unit_of
from knowledge.graph import visible_concepts
from knowledge.models import Document, Passage
from knowledge.outline import natural_order
from learners.items import Item, usable_items


@dataclass(frozen=True)
class Unit:
    number: int | None  # None: the whole course
    title: str  # in the course's language
    items: list[Item]


def units_of(course: Course) -> list[Unit]:
    """In order, and then the whole course. As in practice, a question goes by its passage and by its concept."""
    clearance = student_clearance(course)
    items, documents = usable_items(clearance), _documents_by_unit(clearance)
    introductions = {concept.id: concept.introduction for concept in visible_concepts(clearance)}
    unit_of_document = {document.pk: number for number, own in documents.items() for document in own}
    passages = Passage.objects.filter(document__course=course).values_list("pk", "document")
    places: dict[int | None, int | None] = {pk: unit_of_document.get(document) for pk, document in passages}
    asked = defaultdict(list)
    for item in items:
        for number in {places.get(item.passage_id), places.get(introductions.get(item.concept_id or 0))}:
            asked[number].append(item)
    with translation.override(course.language):
        units = [Unit(number, _title(number, documents[number]), asked[number]) for number in sorted(documents)]
        return [*units, Unit(None, _("The whole course"), items)]


def _documents_by_unit(clearance: Clearance) -> dict[int, list[Document]]:
    found, documents = defaultdict(list), Document.objects.filter(course=clearance.course_id)
    for each in sorted(documents, key=lambda each: (not each.in_outline, each.position, natural_order(each.key))):
        number = unit_of(each.title, each.name, PurePath(each.key).parent.name) if each.unit is None else each.unit
        if number is not None and clearance.admits(each.audience):
            found[number].append(each)
    return found


def _title(number: int, documents: list[Document]) -> str:
    title = documents[0].title
    return title if unit_mentioned(title) else _("Unit %(number)s: %(title)s") % {"number": number, "title": title}
