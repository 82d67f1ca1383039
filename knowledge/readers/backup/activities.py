"""What students can read in each kind of activity. A quiz, a forum or a lesson has nothing here."""

import html
import re
from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from knowledge.readers.backup.course import Backup
from knowledge.readers.backup.visibility import shows_description, visible_chapters
from knowledge.readers.formats import suffix_of
from knowledge.readers.moodle_text import field
from knowledge.sections import Section, entry_of, under

_LINKED_FILE = re.compile(r"""(?:href=|<track [^<>]{0,200}src=)["']@@PLUGINFILE@@([^"'?#]+)""")


def _page(backup: Backup, page: Element, context: str) -> list[Section]:
    return _with_linked_files(backup, page, "content", backup.files(context, "content"))


def _label(backup: Backup, label: Element, context: str) -> list[Section]:
    return _with_linked_files(backup, label, "intro", backup.files(context, "intro"))


def _book(backup: Backup, book: Element, context: str) -> list[Section]:
    chapters = visible_chapters(book)
    backup.closed += len(book.findall("chapters/chapter")) - len(chapters)
    sections = []
    for chapter in chapters:
        files = backup.files(context, "chapter", chapter.get("id", ""))
        sections += under(backup.name(chapter, "title"), _with_linked_files(backup, chapter, "content", files))
    return sections


def _glossary(backup: Backup, glossary: Element, context: str) -> list[Section]:
    sections = []
    for entry in glossary.findall("entries/entry"):
        if field(entry, "approved") == "1":
            sections.append(entry_of(backup.name(entry, "concept"), backup.text(entry, "definition")))
        else:
            backup.closed += 1
    return sections


def _assignment(backup: Backup, assignment: Element, context: str) -> list[Section]:
    if not shows_description(assignment, backup.made_at):
        backup.closed += 1
        return []
    only_while_submitting = field(assignment, "submissionattachments") == "1"
    attachments = [] if only_while_submitting else backup.files(context, "introattachment")
    return _label(backup, assignment, context) + _named(backup, attachments)


def _resource(backup: Backup, resource: Element, context: str) -> list[Section]:
    """Students get the main file. They reach the others only if that one is a web page."""
    files = sorted(backup.files(context, "content"), key=lambda file: field(file, "sortorder").zfill(9), reverse=True)
    if not files:
        return []
    main, *others = files
    pages = [file for file in others if _is_web_page(main) and _is_web_page(file)]
    return backup.read_file(main) + _named(backup, pages)


def _folder(backup: Backup, folder: Element, context: str) -> list[Section]:
    return _named(backup, backup.files(context, "content"))


def _scorm(backup: Backup, scorm: Element, context: str) -> list[Section]:
    if any(field(scorm, limit) not in ("", "0") for limit in ("timeopen", "timeclose")):
        backup.closed += 1
        return []
    return [section for file in backup.files(context, "package") for section in backup.read_file(file)]


def _with_linked_files(backup: Backup, record: Element, name: str, files: list[Element]) -> list[Section]:
    """Moodle keeps a file after its link is deleted, and then no student sees it."""
    linked = {unquote(html.unescape(path)) for path in _LINKED_FILE.findall(field(record, name))}
    return backup.text(record, name) + _named(backup, [file for file in files if _path(file) in linked])


def _named(backup: Backup, files: list[Element]) -> list[Section]:
    in_order = sorted(files, key=_path)
    return [section for file in in_order for section in under(field(file, "filename"), backup.read_file(file))]


def _path(file: Element) -> str:
    return field(file, "filepath") + field(file, "filename")


def _is_web_page(file: Element) -> bool:
    return suffix_of(_path(file)) in (".html", ".htm")


CONTENTS: dict[str, Callable[[Backup, Element, str], list[Section]]] = {
    "page": _page,
    "label": _label,
    "book": _book,
    "glossary": _glossary,
    "assign": _assignment,
    "assignment": _assignment,  # before Moodle 2.3
    "resource": _resource,
    "folder": _folder,
    "scorm": _scorm,
}
