"""The cartographer reads one passage at a time and proposes concepts and edges. `knowledge.graph` checks them."""

from collections.abc import Sequence

from pydantic import BaseModel

from agents.wording import Wording
from domain.concepts import Proposal, ProposedConcept, ProposedEdge, Relation, Surveyor
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage

WORDING = Wording("cartographer")


class _Concept(BaseModel):
    name: str
    quote: str


class _Edge(BaseModel):
    source: str
    relation: Relation
    target: str
    quote: str


class _Findings(BaseModel):
    concepts: list[_Concept]
    edges: list[_Edge]


def surveyor(model: ChatModel, usage: Usage, language: Language) -> Surveyor:
    """The `ask` of `knowledge.graph.improve_graph`. It raises `ModelError`."""

    def ask(passage: str, known: Sequence[str]) -> Proposal:
        request = WORDING.prompt("request", language, passage=passage, known="; ".join(known))
        found = model.parse(Prompt(WORDING.prompt("rules", language), request, temperature=0), _Findings, usage)
        return Proposal(
            [ProposedConcept(concept.name, concept.quote) for concept in found.concepts],
            [ProposedEdge(edge.source, edge.relation, edge.target, edge.quote) for edge in found.edges],
        )

    return ask
