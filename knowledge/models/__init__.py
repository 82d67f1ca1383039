from knowledge.models.conflicts import Claim, ClaimScan, Conflict, Ruling
from knowledge.models.evaluation import PassageQuestions, QualityCheck
from knowledge.models.graph import Concept, ConceptGraph, Edge, Mention, Origin, Survey
from knowledge.models.material import Document, Exclusion, Original, Passage, Refusal, Upload

__all__ = [
    "Claim",
    "ClaimScan",
    "Concept",
    "ConceptGraph",
    "Conflict",
    "Document",
    "Edge",
    "Exclusion",
    "Mention",
    "Origin",
    "Original",
    "Passage",
    "PassageQuestions",
    "QualityCheck",
    "Refusal",
    "Ruling",
    "Survey",
    "Upload",
]
