"""The open sections and activities of a backup, and its store of files."""

from collections import defaultdict
from functools import cached_property, partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from knowledge.readers.archives import Archive
from knowledge.readers.backup.visibility import forbids_viewing, is_open
from knowledge.readers.formats import DOCUMENTS, length_of, read_part
from knowledge.readers.limits import check_text
from knowledge.readers.moodle_text import field, formatted, name_in
from knowledge.readers.scorm import read_scorm
from knowledge.readers.source import SourceFile, one_line
from knowledge.sections import Refused, Section

_INDEX = "moodle_backup.xml"
_READERS = {**DOCUMENTS, ".zip": read_scorm}  # no backups, so nesting has an end


class Activity(NamedTuple):
    kind: str
    title: str
    folder: str
    section: str


class Backup:
    def __init__(self, archive: Archive, source: SourceFile) -> None:
        folder = archive.folder_of(_INDEX)
        if folder is None:
            raise Refused(f"is not a backup of Moodle 2 or later, as it has no {_INDEX}")
        self._archive, self._folder, self.source = archive, folder, source
        self._index = self.xml(_INDEX)
        self._read_files: set[str] = set()
        self._file_characters = 0
        self.title = self.name(self._index, "information/original_course_fullname")
        self.made_at = field(self._index, "information/backup_date")
        self.closed = 0  # how many parts were left out on purpose
        self._course = self._optional("course/course.xml") if self._listed("course") else None
        self.sections, self.activities = self._open_parts()

    def xml(self, path: str) -> Element:
        return self._archive.xml(self._folder, path)

    def name(self, record: Element, name: str) -> str:
        return name_in(record, name, self.source.language)

    def text(self, record: Element, name: str) -> list[Section]:
        return formatted(field(record, name), field(record, f"{name}format"), self.source.language)

    def summary(self) -> list[Section]:
        return [] if self._course is None else self.text(self._course, "summary")

    def files(self, context: str, area: str, item: str = "0") -> list[Element]:
        return self._files.get((context, area, item), [])

    def read_file(self, file: Element) -> list[Section]:
        """Nothing for a file that was read before, as part of another activity."""
        digest = field(file, "contenthash")
        if digest in self._read_files:
            return []
        self._read_files.add(digest)
        fetch = partial(self._archive.read, self._folder, "files", digest[:2], digest)
        sections = read_part(_READERS, one_line(field(file, "filename")), fetch, self.source)
        self._file_characters += length_of(sections)
        check_text(self._file_characters)
        return sections

    @cached_property
    def _files(self) -> dict[tuple[str, str, str], list[Element]]:
        files = defaultdict(list)
        for file in self.xml("files.xml"):
            if field(file, "filename") != "." and field(file, "component").startswith("mod_"):
                files[field(file, "contextid"), field(file, "filearea"), field(file, "itemid")].append(file)
        return files

    def _open_parts(self) -> tuple[dict[str, Element], list[Activity]]:
        listed_sections, listed_activities = self._listed("sections/section"), self._listed("activities/activity")
        activities = list(filter(None, map(self._open_activity, listed_activities.values())))
        records = {
            field(each, "sectionid"): self._optional(f"{folder}/section.xml")
            for folder, each in listed_sections.items()
        }
        sections = {number: each for number, each in records.items() if each is not None and self._is_shown(each)}
        # A subsection is a section that belongs to a module, and is only as open as that module and its section.
        holders = (each for each in activities if each.kind == "subsection" and each.section in sections)
        subsections = (self._optional(f"{holder.folder}/subsection.xml") for holder in holders)
        owners = {("", ""), *(("mod_subsection", each.get("id")) for each in subsections if each is not None)}
        sections = {
            n: each for n, each in sections.items() if (field(each, "component"), field(each, "itemid")) in owners
        }
        if field(self._index, "information/details/detail/type") == "activity":  # such a backup has no sections
            sections = {activity.section: Element("section") for activity in activities}
        activities = [activity for activity in activities if activity.section in sections]
        self.closed += max(0, len(listed_sections) - len(sections)) + len(listed_activities) - len(activities)
        return sections, activities

    def _open_activity(self, listed: Element) -> Activity | None:
        folder = field(listed, "directory")
        module, roles = self._optional(f"{folder}/module.xml"), self._optional(f"{folder}/roles.xml")
        if module is None or roles is None or not is_open(module) or forbids_viewing(roles):
            return None
        return Activity(field(module, "modulename"), self.name(listed, "title"), folder, field(module, "sectionid"))

    def _is_shown(self, section: Element) -> bool:
        """Older courses have a number of sections, and show students none beyond it."""
        last = "" if self._course is None else field(self._course, "numsections")
        is_beyond = last and not field(section, "component") and field(section, "number").zfill(9) > last.zfill(9)
        return is_open(section) and not is_beyond

    def _listed(self, path: str) -> dict[str, Element]:
        return {field(each, "directory"): each for each in self._index.findall(f"information/contents/{path}")}

    def _optional(self, path: str) -> Element | None:
        try:
            return self.xml(path)
        except Refused as cause:
            self.source.notes.omissions.append(f"A part {cause}.")
            return None
