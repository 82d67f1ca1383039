"""Stepping back from a concept that keeps failing to one that it builds on, and returning."""

from domain.practice import Scope
from domain.scaffolding import DEVELOPING_BELOW, MASTERED_FROM
from knowledge.graph import VisibleConcept
from learners.practice.choosing import UNKNOWN_MASTERY
from learners.practice.outlook import Outlook

FAILURES_TO_STEP_BACK = 3


def prerequisite_to_review(outlook: Outlook, concept_id: int) -> VisibleConcept | None:
    """After every third failure in a row."""
    failures = _failures(outlook, concept_id)
    return weakest_prerequisite(outlook, concept_id) if failures and not failures % FAILURES_TO_STEP_BACK else None


def weakest_prerequisite(outlook: Outlook, concept_id: int) -> VisibleConcept | None:
    """Of those that are not mastered, and if possible one with questions."""
    known = {pk: outlook.mastery(pk) or UNKNOWN_MASTERY for pk in _foundations(outlook, concept_id)}
    weak = [pk for pk in known if known[pk] < MASTERED_FROM]
    weakest = min(weak, key=lambda pk: (pk not in outlook.practicable, known[pk]), default=None)
    return None if weakest is None else outlook.concepts[weakest]


def concept_to_return_to(outlook: Outlook, concept_id: int) -> VisibleConcept | None:
    """After a right answer: the concept that the student got stuck on last, once this foundation of it holds."""
    is_firm = (outlook.mastery(concept_id) or 0) >= DEVELOPING_BELOW
    if not is_firm and outlook.has_more_in(Scope.of(concept_id)):
        return None
    stuck = [
        pk
        for pk in outlook.standings.keys() & outlook.practicable
        if _failures(outlook, pk) >= FAILURES_TO_STEP_BACK and concept_id in _foundations(outlook, pk)
    ]
    latest = max(stuck, key=lambda pk: outlook.standings[pk].last_at, default=None)
    return None if latest is None else outlook.concepts[latest]


def _failures(outlook: Outlook, concept_id: int) -> int:
    standing = outlook.standings.get(concept_id)
    return standing.failures_in_a_row if standing and concept_id in outlook.concepts else 0


def _foundations(outlook: Outlook, concept_id: int) -> list[int]:
    """Its prerequisites, the most central first, and then theirs."""
    concepts = outlook.concepts
    direct = sorted(concepts[concept_id].prerequisites, key=lambda pk: -concepts[pk].centrality)
    further = [pk for earlier in direct for pk in concepts[earlier].prerequisites]
    return [pk for pk in dict.fromkeys([*direct, *further]) if pk != concept_id]
