"""What comes first, from the concept graph: for a student who asks, or who is struggling."""

from dataclasses import replace

from agents.teaching import Source
from agents.translator import Detection
from courses.access import Clearance, clearance_of
from domain.scaffolding import DEVELOPING_BELOW, STRUGGLING_BELOW, Scaffold
from knowledge.citing import citables
from knowledge.graph import VisibleConcept, explore, visible_concepts
from learners.mastery import standings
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
        needed = _weakest(concepts[approach.concept_id or 0].prerequisites, concepts, turn)
    step.decision = f"prerequisites: {len(needed)}"
    return _with_review_of([concepts[pk] for pk in needed], material, clearance)


def _weakest(candidates: list[int], concepts: dict[int, VisibleConcept], turn: Turn) -> list[int]:
    """One that is known to be weak, or else the most central of those with no evidence."""
    mastery = {pk: standing.probability for pk, standing in standings(turn.enrolment_id, candidates).items()}
    unmastered = [pk for pk in candidates if mastery.get(pk, 0) < DEVELOPING_BELOW]
    return sorted(unmastered, key=lambda pk: (mastery.get(pk, STRUGGLING_BELOW), -concepts[pk].centrality))[:1]


def _with_review_of(concepts: list[VisibleConcept], material: Material, clearance: Clearance) -> Material:
    """The material, led by the passages that introduce these concepts."""
    found = citables(clearance, [concept.introduction for concept in concepts])
    readable = [found[concept.introduction] for concept in concepts if concept.introduction in found]
    sources = [*(Source(each.heading, each.citation) for each in readable), *material.sources]
    unique = {source.citation.passage_id: source for source in sources}
    return replace(material, sources=list(unique.values()), prerequisites=[concept.name for concept in concepts])
