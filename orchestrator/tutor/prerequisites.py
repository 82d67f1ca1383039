"""Answering "what do I need to know first?" from the concept graph."""

from dataclasses import replace

from agents.teaching import Source
from agents.translator import Detection
from courses.access import Clearance, clearance_of
from knowledge.citing import citables
from knowledge.graph import VisibleConcept, explore, visible_concepts
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.understanding import Question

MOST_PREREQUISITES = 4


def add_prerequisites(question: Question, material: Material, detection: Detection, turn: Turn, step: Step) -> Material:
    if not (question.wants_prerequisites and material.sources):
        return material
    clearance = clearance_of(turn.enrolment)
    named = explore(clearance, question.query, detection.language, None, "").concepts
    concepts = {concept.id: concept for concept in visible_concepts(clearance)}
    direct = [pk for asked in named for pk in concepts[asked].prerequisites]
    further = [pk for earlier in direct for pk in concepts[earlier].prerequisites]
    needed = [concepts[pk] for pk in dict.fromkeys([*direct, *further]) if pk not in named][:MOST_PREREQUISITES]
    step.decision = f"prerequisites: {len(needed)}"
    return with_review_of(needed, material, clearance)


def with_review_of(concepts: list[VisibleConcept], material: Material, clearance: Clearance) -> Material:
    """The material, led by the passages that introduce these concepts."""
    found = citables(clearance, [concept.introduction for concept in concepts])
    readable = [found[concept.introduction] for concept in concepts if concept.introduction in found]
    sources = [*(Source(each.heading, each.citation) for each in readable), *material.sources]
    unique = {source.citation.passage_id: source for source in sources}
    return replace(material, sources=list(unique.values()), prerequisites=[concept.name for concept in concepts])
