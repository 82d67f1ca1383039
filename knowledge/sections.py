"""What every reader makes of its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
    stressed: tuple[str, ...] = ()  # the phrases in bold or italics


def table_of(rows: Sequence[Sequence[str]]) -> Block:
    """The first row is the header."""
    width = max(map(len, rows))
    filled = [[*row, *[""] * (width - len(row))] for row in (rows[0], ["---"] * width, *rows[1:])]
    lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in filled)
    return Block("\n".join(f"| {line} |" for line in lines), Kind.TABLE)


def code_of(code: str, language: str = "", fence: str = "```") -> Block:
    return Block(f"{fence}{language}\n{code}\n{fence}", Kind.CODE)


def under(title: str, sections: Iterable[Section]) -> list[Section]:
    """The sections of one part of a larger file. Their anchors would not open that file, so they go."""
    if not title:
        return [replace(section, anchor="") for section in sections]
    return [
        replace(
            section,
            headings=section.headings if section.headings[:1] == (title,) else (title, *section.headings),
            locator=title if section.locator in ("", title) else f"{title}, {section.locator}",
            anchor="",
        )
        for section in sections
    ]


def entry_of(term: str, definition: Iterable[Section]) -> Section:
    """A glossary's entry."""
    return Section(tuple(block for section in definition for block in section.blocks), (term,), term, term=term)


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
