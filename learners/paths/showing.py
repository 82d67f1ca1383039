"""A stored path as its reader may see it right now."""

from collections.abc import Iterable
from dataclasses import dataclass

from courses.access import Clearance
from courses.models import Enrolment
from domain.citations import Citation
from domain.practice import AidKind, Named
from knowledge.citing import citables
from knowledge.graph import visible_concepts
from knowledge.models import Passage
from learners.models import LearningPath, PathStep
from learners.paths.basis import basis_of
from learners.paths.keeping import diagnosis_of
from learners.practice import Outlook


@dataclass(frozen=True)
class VisibleStep:
    id: int
    title: str
    concept_id: int | None
    concept_name: str
    passage_ids: tuple[int, ...]  # in reading order


@dataclass(frozen=True)
class ShownStep:
    id: int
    title: str
    start: Citation
    minutes: int
    part: int
    parts: int
    reason: str
    concept: Named | None
    done_by: str | None
    is_new: bool
    aids: list[AidKind]

    @property
    def state(self) -> str:
        return "done" if self.done_by else "to_do"


@dataclass(frozen=True)
class ShownDiagnosis:
    summary: str
    preferences: str
    mastered: list[Named]
    weak: list[Named]
    not_studied: list[Named]


@dataclass(frozen=True)
class ShownPath:
    id: int
    revision: int
    origin: str
    seen: bool
    goal: str
    minutes_available: int | None
    reason: str
    changed: str
    diagnosis: ShownDiagnosis
    steps: list[ShownStep]

    @property
    def to_do(self) -> list[ShownStep]:
        return [step for step in self.steps if not step.done_by]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.to_do)


def show(path: LearningPath, steps: Iterable[PathStep], outlook: Outlook) -> ShownPath:
    basis, stored = basis_of(path), diagnosis_of(path)
    may_read = basis is not None and basis.is_open_to(outlook.enrolment, outlook.clearance, outlook.concepts)

    def worded(text: str) -> str:
        return text if may_read else ""

    def named(concept_ids: Iterable[int]) -> list[Named]:
        return [concept for concept in map(outlook.named, concept_ids) if concept]

    passages = [(step, ids) for step in steps if (ids := passages_of(step))]
    starts = citables(outlook.clearance, [ids[0] for _, ids in passages])
    left = sum(round(step.minutes) for step, _ in passages if not step.done_by)
    may_round_up = path.minutes_available is None or left <= path.minutes_available
    shown = [
        ShownStep(
            id=step.pk,
            title=step.title,
            start=starts[ids[0]].citation,
            minutes=max(1, round(step.minutes) if may_round_up else int(step.minutes)),
            part=step.part,
            parts=step.parts,
            reason=worded(step.reason),
            concept=outlook.named(step.concept_id),
            done_by=step.done_by or None,
            is_new=step.is_new,
            aids=[AidKind.SUMMARY, AidKind.CHECK] if step.done_by else list(AidKind),
        )
        for step, ids in passages
        if ids[0] in starts
    ]
    concepts = map(named, (stored.mastered, stored.weak, stored.not_studied))
    return ShownPath(
        id=path.pk,
        revision=path.revision,
        origin=path.origin,
        seen=path.seen,
        goal=path.goal,
        minutes_available=path.minutes_available,
        reason=worded(path.reason),
        changed=worded(path.changed),
        diagnosis=ShownDiagnosis(worded(stored.summary), worded(stored.preferences), *concepts),
        steps=shown,
    )


def visible_step(enrolment: Enrolment, clearance: Clearance, step_id: int) -> VisibleStep | None:
    """A step of the student's current path, unless its material is closed to them."""
    steps = PathStep.objects.filter(path__enrolment=enrolment.pk, path__closed_at=None).select_related("document")
    step = steps.filter(pk=step_id).first()
    if step is None or not clearance.admits(step.document.audience):
        return None
    concept = next((each for each in visible_concepts(clearance) if each.id == step.concept_id), None)
    concept_id, name = (concept.id, concept.name) if concept else (None, "")
    return VisibleStep(step.pk, step.title, concept_id, name, passages_of(step))


def passages_of(step: PathStep) -> tuple[int, ...]:
    """A document that has shrunk past the step is opened at its end."""
    up_to = Passage.objects.filter(document=step.document_id, position__lte=step.last_passage).order_by("position")
    within = tuple(up_to.filter(position__gte=step.first_passage).values_list("pk", flat=True))
    return within or tuple(up_to.reverse().values_list("pk", flat=True)[:1])
