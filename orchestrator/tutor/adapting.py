"""Nodes that fit the teaching to what the student has mastered."""

from dataclasses import replace

from agents.receiver import Reading
from agents.translator import Detection
from courses.access import clearance_of
from courses.previews import previewed_level
from domain.bloom import level_of_request
from domain.scaffolding import (
    DEVELOPING_BELOW,
    MASTERED_FROM,
    STRUGGLING_BELOW,
    Scaffold,
    bloom_for,
    level_for,
    scaffold_for,
)
from domain.vocabulary import Intent, Level
from knowledge.graph import explore
from learners.mastery import engagement_of, standings
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor import pointers
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Embedding, Question

LOW = 0.4  # of confidence or engagement
FAILURES_FORGIVEN = 1  # in practice, where mastery has already counted them
_ABOUT_THE_SUBJECT = (Intent.CONCEPTUAL, Intent.PROCEDURAL, Intent.REVIEW)
_MASTERY_IN_A_PREVIEW = {
    Level.BASIC: STRUGGLING_BELOW / 2,
    Level.INTERMEDIATE: (STRUGGLING_BELOW + DEVELOPING_BELOW) / 2,
    Level.ADVANCED: (MASTERED_FROM + 1) / 2,
}


def choose_approach(
    message: str,
    question: Question,
    reading: Reading,
    detection: Detection,
    embedding: Embedding,
    history: History,
    turn: Turn,
    step: Step,
    verdict: int = 0,
    graded: Graded | None = None,
) -> Approach:
    level = previewed_level(turn.enrolment)
    pretended = _MASTERY_IN_A_PREVIEW[level] if level else None
    if question.intent not in _ABOUT_THE_SUBJECT:
        return Approach(mastery=pretended)
    vector = embedding.vector if question.query == message else None
    concepts = explore(
        clearance_of(turn.enrolment), question.query, detection.language, vector, embedding.model
    ).concepts
    known = standings(turn.enrolment_id, concepts) if concepts else {}
    concept = next(iter(concepts), None)
    standing = known.get(concept) if concept else None
    mastery = pretended or (standing.probability if standing and standing.is_established else None)
    engagement = engagement_of(turn.enrolment_id)
    is_discouraged = (
        min(reading.mood.confidence, reading.mood.engagement, 1 if engagement is None else engagement) < LOW
    )
    approach = Approach(concept, mastery, is_discouraged=is_discouraged)
    if question.intent == Intent.REVIEW or question.wants_prerequisites or (graded and graded.is_limited):
        return approach

    failures = len(history.failures(verdict)) + max(
        0, standing.failures_in_a_row - FAILURES_FORGIVEN if standing else 0
    )
    scaffold = scaffold_for(mastery, failures=failures, is_discouraged=is_discouraged)
    if any(
        map(pointers.wants_it_explained, [message, *(past.message for past in history.thread if question.follow_up)])
    ):
        scaffold = Scaffold.DIRECT
    elif scaffold is Scaffold.SOCRATIC and history.turns and history.turns[-1].scaffold == Scaffold.SOCRATIC:
        scaffold = Scaffold.HINTS  # questions that answer questions soon become a wall
    bloom = bloom_for(level_of_request(question.text), None if scaffold is Scaffold.DIRECT else mastery)
    step.decision = f"{scaffold}, {bloom.name.lower()}, mastery {'unknown' if mastery is None else f'{mastery:.2f}'}"
    return replace(approach, scaffold=scaffold, bloom=bloom)


def usual_approach() -> Approach:
    return Approach()


def set_level(reading: Reading, approach: Approach) -> Reading:
    return reading if approach.mastery is None else replace(reading, level=level_for(approach.mastery))
