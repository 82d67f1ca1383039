"""Moodle's course backups (.mbz), as a student with no groups saw the course when the backup was made.

A backup holds everything: hidden pages, right answers, students' work. Only the kinds of activity, the fields and the
file areas that are named in this package are read, so whatever Moodle adds stays out.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from knowledge.readers.archives import open_archive
from knowledge.readers.backup.activities import CONTENTS
from knowledge.readers.backup.course import Activity, Backup
from knowledge.readers.formats import length_of
from knowledge.readers.limits import check_text
from knowledge.readers.source import SourceFile
from knowledge.sections import Refused, Section, under


def read_backup(source: SourceFile) -> list[Section]:
    with open_archive(source) as archive:
        sections, characters = [], 0
        for part in _parts(Backup(archive, source)):
            check_text(characters := characters + length_of(part))
            sections += part
    return sections


def _parts(backup: Backup) -> Iterator[list[Section]]:
    by_section: dict[str, list[Activity]] = defaultdict(list)
    for activity in backup.activities:
        by_section[activity.section].append(activity)
    if backup.title:
        yield [Section((), (backup.title,)), *under(backup.title, backup.summary())]
    for number, section in backup.sections.items():
        name = backup.name(section, "name")
        yield under(name, backup.text(section, "summary"))
        for activity in by_section[number]:
            above = (name,) if name else ()
            yield [replace(each, headings=(*above, *each.headings)) for each in _activity(backup, activity)]
    if kinds := sorted({activity.kind for activity in backup.activities} - {*CONTENTS, "subsection"}):
        backup.source.notes.omissions.append(f"These kinds of activity are not read: {', '.join(kinds)}.")
    if backup.closed:
        backup.source.notes.omissions.append(f"Hidden, restricted, unapproved or not yet open: {backup.closed}.")


def _activity(backup: Backup, activity: Activity) -> list[Section]:
    if activity.kind not in CONTENTS:
        return []
    try:
        root = backup.xml(f"{activity.folder}/{activity.kind}.xml")
        record = root.find(activity.kind)
        if record is None:
            raise Refused("is damaged")
        sections = CONTENTS[activity.kind](backup, record, root.get("contextid", ""))
    except (Refused, RecursionError) as error:
        cause = error if isinstance(error, Refused) else "is nested too deeply to read"
        backup.source.notes.omissions.append(f"“{activity.title}” {cause}.")
        return []
    return under("" if activity.kind == "label" else activity.title, sections)  # a label's name repeats its text
