"""How concepts relate, and what a chat model may propose about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum


class Relation(StrEnum):
    """Reads from source to target: "contribution margin" is a prerequisite of "break-even point"."""

    PREREQUISITE_OF = "prerequisite_of"
    EXPANDS_ON = "expands_on"
    SOLVED_WITH = "solved_with"
    RELATED = "related"


@dataclass(frozen=True)
class ProposedConcept:
    name: str
    quote: str


@dataclass(frozen=True)
class ProposedEdge:
    source: str
    relation: Relation
    target: str
    quote: str


@dataclass(frozen=True)
class Proposal:
    concepts: Sequence[ProposedConcept] = ()
    edges: Sequence[ProposedEdge] = ()


Surveyor = Callable[[str, Sequence[str]], Proposal]  # given a passage and the concepts known to be in it
