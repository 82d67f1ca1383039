"""What comes first, from the concept graph: for a student who asks, or who is struggling."""

from dataclasses import replace

from agents.teaching import Source
from agents.translator import Detection
from courses.access import Clearance, clearance_of
from domain.scaffolding import Scaffold
from knowledge.citing import citables
from knowledge.graph import VisibleConcept, explore, visible_concepts
from learners.practice import Outlook, weakest_prerequisite
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.understanding import Question

MOST_PREREQUISITES = 4


def add_prerequisites(
    question: Question, approach: Approach, material: Material, detection: Detection, turn: Turn, step: Step
) -> Material:
    is_struggling = approach.scaffold is Scaffold.WORKED and approach.concept_id and not question.follow_up
    if not (material.sources and (question.wants_prerequisites or is_struggling)):
        return material
    clearance = clearance_of(turn.enrolment)
    concepts = {concept.id: concept for concept in visible_concepts(clearance)}
    if question.wants_prerequisites:
        named = explore(clearance, question.query, detection.language, None, "").concepts
        direct = [pk for asked in named for pk in concepts[asked].prerequisites]
        further = [pk for earlier in direct for pk in concepts[earlier].prerequisites]
        needed = [pk for pk in dict.fromkeys([*direct, *further]) if pk not in named][:MOST_PREREQUISITES]
    else:
        weakest = weakest_prerequisite(Outlook(turn.enrolment), approach.concept_id or 0)
        needed = [weakest.id] if weakest else []
    step.decision = f"prerequisites: {len(needed)}"
    return _with_review_of([concepts[pk] for pk in needed], material, clearance)


def _with_review_of(concepts: list[VisibleConcept], material: Material, clearance: Clearance) -> Material:
    """The material, led by the passages that introduce these concepts."""
    found = citables(clearance, [concept.introduction for concept in concepts])
    readable = [found[concept.introduction] for concept in concepts if concept.introduction in found]
    sources = [*(Source(each.heading, each.citation) for each in readable), *material.sources]
    unique = {source.citation.passage_id: source for source in sources}
    return replace(material, sources=list(unique.values()), prerequisites=[concept.name for concept in concepts])
