"""A student's mastery of each concept, as they may see it."""

from dataclasses import dataclass

from domain.scaffolding import Scaffold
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


def progress_of(outlook: Outlook) -> list[Progress]:
    """The core concepts and any with evidence, in course order."""
    return [
        Progress(
            id=concept.id,
            name=concept.name,
            mastery=outlook.mastery(concept.id),
            answers=standing.answers if standing else 0,
            established=bool(standing and standing.is_established),
            scaffold=outlook.scaffold(concept.id),
            due=concept.id in outlook.due,
            can_practise=concept.id in outlook.practicable,
        )
        for concept in outlook.in_course_order
        if (standing := outlook.standings.get(concept.id)) or concept.core
    ]
