"""Where an answer came from. Code makes citations; a model never does."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter

NO_PASSAGE = 0  # the document and passage of a citation that leads to a student's own records


class Style(StrEnum):
    SIMPLE = "simple"
    APA = "apa"
    IEEE = "ieee"


@dataclass(frozen=True)
class Citation:
    source: str
    title: str
    locator: str
    url: str
    excerpt: str
    document_id: int
    passage_id: int
    author: str = ""
    year: int | None = None
    marker: str = ""  # what stands for it in the reply, such as "[1]"
    reference: str = ""  # its entry in the list of sources, in the course's style
    claims: tuple[str, ...] = ()  # the reply's sentences that its passage supports


_citations = TypeAdapter(list[Citation])


def dump_citations(citations: list[Citation]) -> str:
    return _citations.dump_json(citations).decode() if citations else ""


def load_citations(stored: str) -> list[Citation]:
    return _citations.validate_json(stored) if stored else []
