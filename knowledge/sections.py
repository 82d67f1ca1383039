"""What every reader makes of its format."""

from dataclasses import dataclass
from enum import Enum, auto


class Refused(Exception):
    """The material cannot be used. The message gives the cause and reads well after the file's name."""


class Kind(Enum):
    PROSE = auto()
    LIST = auto()  # one item a line
    TABLE = auto()  # Markdown: a header, a rule, then one row a line
    CODE = auto()  # Markdown: between two fence lines


@dataclass(frozen=True)
class Block:
    text: str
    kind: Kind = Kind.PROSE


@dataclass(frozen=True)
class Section:
    """A run of blocks under the same headings (outermost first) and at the same place, such as "p. 3"."""

    blocks: tuple[Block, ...]
    headings: tuple[str, ...] = ()
    locator: str = ""
    anchor: str = ""  # the URL fragment that opens the file there, such as "page=3"
    term: str = ""  # what it defines, if it is a glossary's entry


class HeadingTrail:
    """The headings that are open at one point of a document."""

    def __init__(self) -> None:
        self._open: dict[float, str] = {}

    def enter(self, depth: float, heading: str) -> None:
        self._open = {above: text for above, text in self._open.items() if above < depth} | {depth: heading}

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(heading for heading in self._open.values() if heading)


def full_text(sections: list[Section]) -> str:
    """The sections as one text, with each heading where it opens."""
    parts: list[str] = []
    previous: tuple[str, ...] = ()
    for section in sections:
        headings = section.headings
        parts += [text for depth, text in enumerate(headings, 1) if headings[:depth] != previous[:depth]]
        parts += [block.text for block in section.blocks]
        previous = headings
    return "\n\n".join(parts)
