from knowledge.models.evaluation import PassageQuestions
from knowledge.models.graph import Concept, ConceptGraph, Edge, Mention, Origin, Survey
from knowledge.models.material import Document, Original, Passage, Refusal

__all__ = [
    "Concept",
    "ConceptGraph",
    "Document",
    "Edge",
    "Mention",
    "Origin",
    "Original",
    "Passage",
    "PassageQuestions",
    "Refusal",
    "Survey",
]
