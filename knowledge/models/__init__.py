from knowledge.models.conflicts import Claim, ClaimScan, Conflict, Ruling
from knowledge.models.evaluation import PassageQuestions
from knowledge.models.graph import Concept, ConceptGraph, Edge, Mention, Origin, Survey
from knowledge.models.material import Document, Original, Passage, Refusal

__all__ = [
    "Claim",
    "ClaimScan",
    "Concept",
    "ConceptGraph",
    "Conflict",
    "Document",
    "Edge",
    "Mention",
    "Origin",
    "Original",
    "Passage",
    "PassageQuestions",
    "Refusal",
    "Ruling",
    "Survey",
]
