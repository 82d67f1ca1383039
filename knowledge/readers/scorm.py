"""SCORM 1.2 and 2004: the pages of a package, in its manifest's order and under its titles."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from knowledge.readers.archives import Archive, member_key, open_archive
from knowledge.readers.formats import PROSE, length_of, read_part, suffix_of
from knowledge.readers.limits import check_text
from knowledge.readers.source import SourceFile, one_line
from knowledge.sections import Refused, Section, under

_MANIFEST = "imsmanifest.xml"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"


def read_scorm(source: SourceFile) -> list[Section]:
    with open_archive(source) as archive:
        folder = archive.folder_of(_MANIFEST)
        if folder is None:
            raise Refused(f"is not a SCORM package, as it has no {_MANIFEST}; unpack it and give the files")
        return list(_Package(archive, folder, source).sections())


class _Package:
    def __init__(self, archive: Archive, folder: str, source: SourceFile) -> None:
        self._archive, self._folder, self._source = archive, folder, source
        self._manifest = archive.xml(folder, _MANIFEST)
        self._resources = {
            resource.get("identifier"): (resource, [part.get(_BASE, "") for part in (self._manifest, group, resource)])
            for group in self._manifest.findall("{*}resources")
            for resource in group
        }
        self._seen_resources: set[str | None] = set()
        self._seen_files: set[str] = set()
        self._characters = 0

    def sections(self) -> Iterator[Section]:
        organizations = self._manifest.findall("{*}organizations/{*}organization")
        if not organizations:
            raise Refused("is not a SCORM course, as its manifest lists no lessons")
        default = self._manifest.findall("{*}organizations")[0].get("default")
        organization = min(organizations, key=lambda each: each.get("identifier") != default)
        if title := _title(organization):
            yield Section((), (title,))
        yield from self._items(organization, ())

    def _items(self, parent: Element, above: tuple[str, ...]) -> Iterator[Section]:
        for item in parent.findall("{*}item"):
            title = _title(item)
            if item.get("isvisible") in ("false", "0"):
                self._source.notes.omissions.append(f"“{title}” is hidden.")
                continue
            for section in under(title, self._resource(item.get("identifierref"))):
                yield replace(section, headings=(*above, *section.headings), locator=title or section.locator)
            yield from self._items(item, (*above, title) if title else above)

    def _resource(self, identifier: str | None) -> list[Section]:
        """What it depends on is usually a shared player, and is read only if it has no text of its own."""
        if identifier not in self._resources or identifier in self._seen_resources:
            return []
        self._seen_resources.add(identifier)
        resource, bases = self._resources[identifier]
        sections = []
        for element in (resource, *resource.findall("{*}file")):
            address = urlsplit(element.get("href", ""))
            if address.netloc:
                self._source.notes.omissions.append(f"A page at {address.netloc} is outside the package.")
            else:
                sections += self._file(posixpath.join(*bases, unquote(address.path)))
        dependencies = [] if length_of(sections) else resource.findall("{*}dependency")
        return sections + [section for each in dependencies for section in self._resource(each.get("identifierref"))]

    def _file(self, path: str) -> list[Section]:
        if suffix_of(path) not in PROSE or member_key(path) in self._seen_files:
            return []
        self._seen_files.add(member_key(path))
        sections = read_part(PROSE, one_line(path), partial(self._archive.read, self._folder, path), self._source)
        self._characters += length_of(sections)
        check_text(self._characters)
        return sections


def _title(element: Element) -> str:
    return one_line(element.findtext("{*}title") or "")
