"""Where an answer came from. Code makes citations; a model never does."""

import zlib
from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter

NO_PASSAGE = 0  # the document and passage of a citation that leads to a student's own records
FROM_A_TOOL = -1  # the passage of one that quotes a tool's result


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

    @property
    def is_from_a_tool(self) -> bool:
        return self.passage_id == FROM_A_TOOL

    @property
    def is_of_material(self) -> bool:
        return self.passage_id not in (NO_PASSAGE, FROM_A_TOOL)


def from_a_tool(source: str, title: str, text: str, url: str = "") -> Citation:
    """Its document is a number that no real one has, and that tells it from another tool's result."""
    document_id = -1 - zlib.crc32(f"{source}\n{title}\n{url}".encode())
    return Citation(source, title, source, url, text, document_id, FROM_A_TOOL)


_citations = TypeAdapter(list[Citation])


def dump_citations(citations: list[Citation]) -> str:
    return _citations.dump_json(citations).decode() if citations else ""


def load_citations(stored: str) -> list[Citation]:
    return _citations.validate_json(stored) if stored else []
