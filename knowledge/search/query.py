"""What search is asked, and how."""

from dataclasses import dataclass
from enum import StrEnum

from domain.bloom import Bloom
from domain.page import Page
from domain.vocabulary import Language
from inference.embedding import Vectors


class Tier(StrEnum):
    WORDS = "words"
    MEANING = "meaning"
    GRAPH = "graph"


class Kind(StrEnum):
    FACTUAL = "factual"
    CONCEPTUAL = "conceptual"
    RELATIONAL = "relational"


@dataclass(frozen=True)
class Query:
    text: str
    language: Language
    vector: Vectors | None  # None when the embedder is unavailable; then words alone decide
    embedder_name: str
    mastery: float | None = None  # the student's, of what they ask about, from 0 to 1
    page: Page | None = None
    wants_example: bool = False
    bloom: Bloom | None = None  # the level to favour, where that is not what the text asks for
    wants_simple: bool = False


@dataclass(frozen=True)
class Tuning:
    """For comparing ways to search. The tutor uses the default."""

    tiers: frozenset[Tier] = frozenset(Tier)
    fusion: str = ""  # a `Course.Fusion`; empty for the course's own
