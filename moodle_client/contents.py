"""A course's sections and modules, as the token's owner sees them."""

from collections.abc import Iterator

from pydantic import TypeAdapter

from moodle_client.client import MoodleClient, Reply


class File(Reply):
    type: str = "file"
    filename: str
    filepath: str | None = None
    filesize: int = 0
    fileurl: str | None = None
    timemodified: int | None = None
    content: str | None = None  # of a book's chapter, its title


class _Chapter(Reply):
    href: str  # such as `3/index.html`
    hidden: bool
    subitems: list["_Chapter"] = []


_TABLE_OF_CONTENTS = TypeAdapter(list[_Chapter])


class _Gated(Reply):
    visible: bool = True
    uservisible: bool = True
    availabilityinfo: str | None = None

    @property
    def is_open(self) -> bool:
        """A token with too many rights finds everything `uservisible`, so the other signs count too."""
        return self.visible and self.uservisible and not self.availabilityinfo


class Module(_Gated):
    id: int
    modname: str
    instance: int
    name: str  # raw
    description: str = ""  # of a label, its text
    availability: str | None = None  # the restriction, sent only to a token that sees hidden activities
    contents: list[File] = []

    @property
    def is_open(self) -> bool:
        return super().is_open and '"type"' not in (self.availability or "")

    @property
    def chapters(self) -> list[File]:
        """A book's visible chapters. Only its table of contents, JSON in a string, marks a hidden one."""
        table = next((file.content for file in self.contents if file.type == "content"), None)
        tops = [chapter for chapter in _TABLE_OF_CONTENTS.validate_json(table or "[]") if not chapter.hidden]
        shown = {f"/{chapter.href}" for top in tops for chapter in (top, *top.subitems) if not chapter.hidden}
        return [file for file in self.contents if f"{file.filepath}{file.filename}" in shown and file.content]


class CourseSection(_Gated):
    name: str
    section: int = 0  # its number; 0 is the general one
    summary: str = ""  # sent even if the section is restricted
    itemid: int | None = None  # of a subsection, its module's instance
    modules: list[Module]


def sections_of(client: MoodleClient, course_id: int) -> list[CourseSection]:
    return client.call("core_course_get_contents", list[CourseSection], courseid=course_id, moodlewssettingraw=True)


def modules_in(sections: list[CourseSection]) -> Iterator[tuple[Module, bool]]:
    """Each module in course order, and whether it and everything around it is open."""
    subsections = {section.itemid: section for section in sections if section.itemid}

    def walk(section: CourseSection, parent_is_open: bool) -> Iterator[tuple[Module, bool]]:
        for module in section.modules:
            is_open = parent_is_open and section.is_open and module.is_open
            yield module, is_open
            if module.modname == "subsection" and (inner := subsections.pop(module.instance, None)):
                yield from walk(inner, is_open)

    for section in sections:
        if not section.itemid:
            yield from walk(section, True)
