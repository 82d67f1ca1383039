"""A student's own file: what is checked while they wait, and what is left for a worker to read."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby

from PIL import UnidentifiedImageError

from knowledge.readers.archives import open_archive
from knowledge.readers.formats import NoText, read_source, suffix_of
from knowledge.readers.limits import Allowance, Allowances, TooLarge
from knowledge.readers.notebook import read_notebook
from knowledge.readers.office import OldFormat
from knowledge.readers.pdf import read_pdf
from knowledge.readers.pdf.pages import page_count
from knowledge.readers.photos import plain_photo
from knowledge.readers.source import Locked, Reader, SourceFile
from knowledge.readers.word import read_word
from knowledge.sections import Block, Refused, Section, full_text

MOST_PAGES = 100
MOST_SCANS = 10
MOST_CHARACTERS = 400_000
_MOST_UNPACKED_BYTES = 60_000_000
_MOST_XML_BYTES = 6_000_000

PDF, JPEG, TEXT = "application/pdf", "image/jpeg", "text/plain"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_PLAIN = (
    ".txt .md .markdown .tex .bib .rst .log .csv .tsv .json .xml .yaml .yml .toml .ini .ipynb .py .r .rmd .m .jl .sql "
    ".java .kt .scala .c .h .cc .cpp .hpp .cs .go .rs .swift .dart .js .jsx .ts .tsx .html .htm .css .php .rb .pl "
    ".lua .hs .sh .ps1 .asm .s .v .vhd .ino .vb .pas .f90 .do .sas"
)
MEDIA_TYPES = {
    ".pdf": PDF,
    ".docx": WORD,
    **dict.fromkeys([".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif"], JPEG),
    **dict.fromkeys(_PLAIN.split(), TEXT),
}
_PDF_MARK, _ZIP_MARK, _COMPOUND_MARK = b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BINARY = re.compile(rb"\A(?!\xff\xfe|\xfe\xff).*\0\0", re.DOTALL)  # UTF-16 has zeros too, but announces itself


class Fault(StrEnum):
    EMPTY = auto()
    UNSUPPORTED = auto()
    OLD_WORD = auto()
    MISNAMED = auto()
    DAMAGED = auto()
    LOCKED = auto()
    NO_TEXT = auto()
    TOO_LONG = auto()
    TOO_MANY_PAGES = auto()
    TOO_MANY_PIXELS = auto()


class Unusable(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(frozen=True)
class Extract:
    text: str = ""
    has_gaps: bool = False  # some pages or pictures gave no text


@dataclass(frozen=True)
class Upload:
    media_type: str
    data: bytes
    extract: Extract | None = None  # None where reading may be slow


_FAULTS = {Locked: Fault.LOCKED, OldFormat: Fault.OLD_WORD, NoText: Fault.NO_TEXT, TooLarge: Fault.TOO_LONG}


def inspect(name: str, data: bytes) -> Upload:
    """Raises `Unusable`, and nothing else."""
    suffix = suffix_of(name)
    if (media_type := MEDIA_TYPES.get(suffix)) is None:
        raise Unusable(Fault.OLD_WORD if suffix == ".doc" else Fault.UNSUPPORTED)
    if not data:
        raise Unusable(Fault.EMPTY)
    if media_type == JPEG:
        return Upload(JPEG, _photo(data))
    if not _is_what_it_says(media_type, data):
        raise Unusable(Fault.MISNAMED)
    try:
        if media_type != PDF:
            reader = _read_word if media_type == WORD else read_notebook if suffix == ".ipynb" else _read_as_written
            return Upload(media_type, data, _whole(reader, data))
        if page_count(_source(data)) > MOST_PAGES:
            raise Unusable(Fault.TOO_MANY_PAGES)
        return Upload(PDF, data)
    except Refused as cause:
        fault = _FAULTS.get(type(cause), Fault.DAMAGED)
        raise Unusable(Fault.EMPTY if fault is Fault.NO_TEXT and media_type == TEXT else fault) from cause


def pdf_extract(data: bytes, language: str) -> Extract:
    """Slow if it holds scans. Raises `Refused`."""
    extract = _extract(read_pdf, _source(data, language))
    return extract if len(extract.text) <= MOST_CHARACTERS else Extract(extract.text[:MOST_CHARACTERS], has_gaps=True)


def _photo(data: bytes) -> bytes:
    try:
        return plain_photo(data)
    except TooLarge as cause:
        raise Unusable(Fault.TOO_MANY_PIXELS) from cause
    except UnidentifiedImageError as error:
        raise Unusable(Fault.MISNAMED) from error
    except Exception as error:  # a decoder may raise anything at a damaged file
        raise Unusable(Fault.DAMAGED) from error


def _is_what_it_says(media_type: str, data: bytes) -> bool:
    if media_type == PDF:
        return _PDF_MARK in data[:1024]
    if media_type == WORD:
        return data.startswith((_ZIP_MARK, _COMPOUND_MARK))
    return not (data.startswith((_PDF_MARK, _ZIP_MARK)) or _BINARY.search(data[:1024]))


def _source(data: bytes, language: str = "") -> SourceFile:
    allowances = Allowances(unpacked=Allowance(_MOST_UNPACKED_BYTES, "unpacks to too much"))
    return SourceFile(data, language=language, allowances=allowances, most_scans=MOST_SCANS, keeps_solutions=True)


def _whole(reader: Reader, data: bytes) -> Extract:
    extract = _extract(reader, _source(data))
    if len(extract.text) > MOST_CHARACTERS:
        raise TooLarge("holds too much text")
    return extract


def _extract(reader: Reader, source: SourceFile) -> Extract:
    pages = groupby(read_source(reader, source), key=lambda section: section.locator if reader is read_pdf else "")
    texts = (
        f"[{page}]\n{full_text(list(sections))}" if page else full_text(list(sections)) for page, sections in pages
    )
    return Extract("\n\n".join(texts), has_gaps=bool(source.notes.omissions))


def _read_word(source: SourceFile) -> list[Section]:
    """The time that it takes goes with the size of the XML, and the student is waiting."""
    if source.data.startswith(_ZIP_MARK):
        with open_archive(_source(source.data)) as archive:
            if sum(member.size for member in archive.members if member.name.endswith(".xml")) > _MOST_XML_BYTES:
                raise TooLarge("holds too much XML")
    return read_word(source)


def _read_as_written(source: SourceFile) -> list[Section]:
    """In a student's code or draft, the line breaks and indents may be the very thing that is wrong."""
    return [Section((Block(source.text().strip("\n")),))]
