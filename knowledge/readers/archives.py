"""Zip and tar.gz archives, and the XML in them. No member is written out by its name, so none can escape."""

import gzip
import io
import posixpath
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from knowledge.readers.limits import MAX_MEGABYTES, MAX_XML_MEGABYTES
from knowledge.readers.source import SourceFile
from knowledge.sections import Refused

_GZIP = b"\x1f\x8b"
_ZIP_ENTRY = b"PK\x01\x02"


class Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


class Archive:
    """Finds a member whatever the letter case and slashes, as the system that packed it would."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self._by_key = {member_key(member.name): member for member in members}

    def folder_of(self, name: str) -> str | None:
        """Where the outermost file of this name is. Zipping a folder puts everything one level down."""
        keys = (key for key in self._by_key if posixpath.basename(key) == name)
        return min(map(posixpath.dirname, keys), key=len, default=None)

    def read(self, *path: str) -> bytes:
        member = self._by_key.get(member_key(posixpath.join(*path)))
        if member is None:
            raise Refused("is missing")
        if member.size > MAX_MEGABYTES * 1_000_000:
            raise Refused(f"is larger than {MAX_MEGABYTES} MB")
        try:
            return member.read()
        except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError) as error:
            raise Refused("is damaged") from error

    def xml(self, *path: str) -> Element:
        try:
            return parse_xml(self.read(*path))
        except Refused as cause:
            raise Refused(f"cannot be read: {path[-1]} {cause}") from cause


def member_key(name: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/")).casefold()


def parse_xml(xml: bytes | str) -> Element:
    if len(xml) > MAX_XML_MEGABYTES * 1_000_000:
        raise Refused(f"holds more than {MAX_XML_MEGABYTES} MB of XML")
    try:
        return fromstring(xml)
    except DefusedXmlException as error:
        raise Refused("declares XML entities, which are not allowed") from error
    except ParseError as error:
        raise Refused(f"is damaged ({error})") from error


@contextmanager
def open_archive(source: SourceFile) -> Iterator[Archive]:
    with (_tar_members if source.data.startswith(_GZIP) else _zip_members)(source) as members:
        yield Archive(members)


@contextmanager
def _zip_members(source: SourceFile) -> Iterator[list[Member]]:
    source.allowances.entries.spend(source.data.count(_ZIP_ENTRY))  # listing a million would itself take long
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        source.allowances.unpacked.spend(sum(entry.file_size for entry in entries))
        if any(entry.flag_bits & 1 for entry in entries):
            raise Refused("is locked; zip it again without a password")
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise Refused("is compressed in an unusual way; zip it again with Deflate")

        def read(entry: zipfile.ZipInfo) -> bytes:
            with archive.open(entry) as file:
                return file.read(entry.file_size)  # without a size, a lying header would not stop the unpacking

        yield [Member(entry.filename, entry.file_size, partial(read, entry)) for entry in entries]


@contextmanager
def _tar_members(source: SourceFile) -> Iterator[list[Member]]:
    with tempfile.TemporaryFile() as unpacked, gzip.open(io.BytesIO(source.data)) as stream:
        while chunk := stream.read(1_000_000):
            source.allowances.unpacked.spend(len(chunk))
            unpacked.write(chunk)
        unpacked.seek(0)

        def read(entry: tarfile.TarInfo) -> bytes:
            unpacked.seek(entry.offset_data)
            return unpacked.read(entry.size)

        members = []
        with tarfile.open(fileobj=unpacked, mode="r:") as archive:
            for entry in archive:
                source.allowances.entries.spend(1)
                if entry.isfile():
                    members.append(Member(entry.name, entry.size, partial(read, entry)))
        yield members
