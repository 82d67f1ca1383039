"""A piece of Moodle's material that becomes one document, known by a stamp before it is fetched."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from courses.access import EVERYONE
from knowledge.readers import abilities
from knowledge.readers.formats import read_source
from knowledge.readers.limits import MAX_MEGABYTES
from knowledge.readers.source import Notes, Reader, SourceFile
from knowledge.sections import Section, entry_of
from moodle_client.client import MoodleClient
from moodle_client.contents import File
from moodle_client.plugin import RestrictedFile

KEY_PREFIX = "moodle:"

_CHAPTER_BODY = b'<div class="no-overflow">'


@dataclass(frozen=True)
class Origin:
    """The module, or other part of a course, that items come from."""

    kind: str  # Moodle's module name, `course` or `calendar`
    id: int
    title: str
    url: str
    audience: str = EVERYONE
    position: int = 0
    unit: int | None = None

    @property
    def key(self) -> str:
        return f"{KEY_PREFIX}{self.kind}:{self.id}:"


def origin_of(key: str) -> tuple[str, int]:
    kind, number, _ = key.removeprefix(KEY_PREFIX).split(":", 2)
    return kind, int(number)


@dataclass(frozen=True)
class Item:
    origin: Origin
    part: str
    version: str  # changes whenever its bytes do
    fetch: Callable[[], bytes]
    format: str = "text.html"  # a file name, which chooses the reader
    file_size: int | None = None  # None for what is not an uploaded file
    heading: str = ""  # of a chapter, an entry or a post
    own_url: str = ""
    modified: int | None = None  # Unix time, where Moodle tells

    @property
    def key(self) -> str:
        return self.origin.key + self.part

    @property
    def is_file(self) -> bool:
        return self.file_size is not None

    @property
    def name(self) -> str:
        return self.format if self.is_file else self.origin.title

    @property
    def url(self) -> str:
        return self.own_url or self.origin.url

    def stamp(self, language: str) -> str:
        parts = (self.version, self.format, self.heading, language, abilities(self.format))
        return hashlib.sha256(ascii(parts).encode()).hexdigest()

    def read(self, reader: Reader, language: str, notes: Notes) -> list[Section]:
        """Raises `Refused` and `MoodleError`."""
        sections = read_source(reader, SourceFile(self.fetch(), language=language, notes=notes))
        if not self.heading:
            return sections
        if self.origin.kind == "glossary":
            return [entry_of(self.heading, sections)]
        return [replace(s, headings=(self.heading, *s.headings), locator=self.heading) for s in sections]


def text_item(
    origin: Origin, part: object, html: str, heading: str = "", url: str = "", modified: int | None = None
) -> Item:
    return Item(origin, str(part), html, html.encode, heading=heading, own_url=url, modified=modified)


def file_item(origin: Origin, file: File | RestrictedFile, client: MoodleClient) -> Item:
    return Item(
        origin,
        f"{file.filepath}{file.filename}",
        f"{file.timemodified} {file.filesize}",
        lambda: client.download(file.fileurl or "", MAX_MEGABYTES * 1_000_000),
        format=file.filename,
        file_size=file.filesize,
        modified=file.timemodified,
    )


def chapter_item(origin: Origin, file: File, title: str, client: MoodleClient) -> Item:
    def fetch() -> bytes:
        html = client.download(file.fileurl or "")
        # Moodle puts numbered titles first, and the numbers change when another chapter moves.
        return html[max(0, html.find(_CHAPTER_BODY)) :]

    chapter = (file.filepath or "").strip("/")
    url = f"{origin.url}&chapterid={chapter}"
    return Item(origin, chapter, str(file.timemodified), fetch, heading=title, own_url=url, modified=file.timemodified)
