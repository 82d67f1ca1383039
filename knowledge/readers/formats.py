"""Choosing a reader and running it. A new format is one module and one line in `DOCUMENTS`."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from knowledge.readers.captions import read_captions
from knowledge.readers.glossary import read_moodle_xml, read_spreadsheet
from knowledge.readers.html import read_html
from knowledge.readers.limits import MAX_MEGABYTES, check_text
from knowledge.readers.markdown import read_markdown
from knowledge.readers.notebook import read_notebook
from knowledge.readers.pdf import read_pdf
from knowledge.readers.pictures import read_picture
from knowledge.readers.question_banks import IS_QUESTION_BANK
from knowledge.readers.slides import read_slides
from knowledge.readers.source import Notes, Reader, SourceFile
from knowledge.readers.text import read_text
from knowledge.readers.word import read_word
from knowledge.sections import Refused, Section

logger = logging.getLogger(__name__)

PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
PROSE: dict[str, Reader] = {
    ".pdf": read_pdf,
    ".docx": read_word,
    **dict.fromkeys([".pptx", ".ppsx"], read_slides),
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    **dict.fromkeys([".md", ".markdown"], read_markdown),
    ".ipynb": read_notebook,
    **dict.fromkeys([".vtt", ".srt"], read_captions),
}
DOCUMENTS: dict[str, Reader] = {
    **PROSE,
    ".txt": read_text,
    ".xml": read_moodle_xml,
    **dict.fromkeys([".csv", ".tsv"], read_spreadsheet),
    **dict.fromkeys(PICTURES, read_picture),
}

_CAUSES = {
    ".gift": IS_QUESTION_BANK,
    ".mbz": "is a course backup, which only `ela ingest` reads, and only as a file of its own",
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "is of an unknown type; save it as .docx or PDF"),
    **dict.fromkeys([".ppt", ".odp", ".key"], "is of an unknown type; save it as .pptx or PDF"),
    **dict.fromkeys([".xls", ".xlsx", ".ods"], "is of an unknown type; if it is a glossary, save it as CSV"),
}


class NoText(Refused):
    pass


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def choose_reader(readers: Mapping[str, Reader], name: str, size: int = 0) -> Reader:
    """Raises `Refused` for a file that is not worth fetching."""
    suffix = suffix_of(name)
    if suffix not in readers:
        raise Refused(_CAUSES.get(suffix, "is of an unknown type"))
    if size > MAX_MEGABYTES * 1_000_000:
        raise Refused(f"is larger than {MAX_MEGABYTES} MB; split it")
    return readers[suffix]


def read_source(reader: Reader, source: SourceFile) -> list[Section]:
    """At least one section has text. Raises `Refused`, and nothing else."""
    if not source.data:
        raise Refused("is empty")
    try:
        sections = reader(source)
    except Refused:
        raise
    except RecursionError:
        raise Refused("is damaged, or nested too deeply to read") from None
    except Exception as error:  # a parser may raise anything at a damaged file
        logger.debug("A reader failed", exc_info=error)
        raise Refused("is damaged, or is not what its name says") from error
    if not (characters := length_of(sections)):
        left_out = " ".join(source.notes.omissions).removesuffix(".")
        raise NoText(f"has no text to index. {left_out}" if left_out else "has no text to index")
    check_text(characters)
    return sections


def read_part(
    readers: Mapping[str, Reader], name: str, fetch: Callable[[], bytes], package: SourceFile
) -> list[Section]:
    """A file inside a package. What goes wrong with it is noted, and costs the others nothing."""
    notes = Notes(lambda line: package.notes.progress(f"{name}: {line}"))
    try:
        reader = choose_reader(readers, name)
        package.notes.progress(name)
        sections = read_source(reader, replace(package, data=fetch(), notes=notes))
    except Refused as cause:
        package.notes.omissions.append(f"{name} {cause}.")
        return []
    package.notes.omissions += [f"{name}: {omission}" for omission in notes.omissions]
    return sections


def length_of(sections: list[Section]) -> int:
    return sum(len(block.text) for section in sections for block in section.blocks)
