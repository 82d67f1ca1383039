"""Turning a file into sections. A new format is one module here and one line in `READERS`."""

from collections.abc import Callable
from pathlib import Path

from knowledge.readers.html import read_html
from knowledge.readers.markdown import read_markdown
from knowledge.readers.pdf import read_pdf
from knowledge.readers.source import SourceFile
from knowledge.readers.text import read_text
from knowledge.sections import Refused, Section

MAX_MEGABYTES = 100

Reader = Callable[[SourceFile], list[Section]]

READERS: dict[str, Reader] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
    ".txt": read_text,
    ".pdf": read_pdf,
}


def reader_for(name: str, size: int) -> Reader:
    """Raises `Refused` for a file that is not worth fetching."""
    reader = READERS.get(Path(name).suffix.lower())
    if reader is None:
        raise Refused(f"is of an unknown type (known: {', '.join(READERS)})")
    if size > MAX_MEGABYTES * 1_000_000:
        raise Refused(f"is larger than {MAX_MEGABYTES} MB; split it")
    return reader


def read_file(path: Path, password: str | None = None, language: str = "") -> list[Section]:
    """The sections of a file, at least one of which has text. Raises `Refused`."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refused("is not a file")
        reader = reader_for(path.name, size)
        if size == 0:
            raise Refused("is empty")
        data = path.read_bytes()
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}") from error
    return read_source(reader, SourceFile(data, password, language))


def read_source(reader: Reader, source: SourceFile) -> list[Section]:
    sections = reader(source)
    if not any(section.blocks for section in sections):
        raise Refused("has no text to index")
    return sections
