"""A stored path as its reader may see it right now."""

from dataclasses import dataclass

from courses.access import Clearance
from courses.models import Enrolment
from knowledge.graph import visible_concepts
from knowledge.models import Passage
from learners.models import PathStep


@dataclass(frozen=True)
class VisibleStep:
    id: int
    title: str
    concept_id: int | None
    concept_name: str
    passage_ids: tuple[int, ...]  # in reading order


def visible_step(enrolment: Enrolment, clearance: Clearance, step_id: int) -> VisibleStep | None:
    """A step of the student's current path, unless its material is closed to them."""
    steps = PathStep.objects.filter(path__enrolment=enrolment.pk, path__closed_at=None).select_related("document")
    step = steps.filter(pk=step_id).first()
    if step is None or not clearance.admits(step.document.audience):
        return None
    concept = next((each for each in visible_concepts(clearance) if each.id == step.concept_id), None)
    return VisibleStep(step.pk, step.title, concept and concept.id, concept.name if concept else "", passages_of(step))


def passages_of(step: PathStep) -> tuple[int, ...]:
    """A document that has shrunk past the step is opened at its end."""
    up_to = Passage.objects.filter(document=step.document_id, position__lte=step.last_passage).order_by("position")
    within = tuple(up_to.filter(position__gte=step.first_passage).values_list("pk", flat=True))
    return within or tuple(up_to.reverse().values_list("pk", flat=True)[:1])
