from knowledge.models.graph import Concept, ConceptGraph, Edge, Mention, Origin, Survey
from knowledge.models.material import Document, Passage, Refusal

__all__ = ["Concept", "ConceptGraph", "Document", "Edge", "Mention", "Origin", "Passage", "Refusal", "Survey"]
