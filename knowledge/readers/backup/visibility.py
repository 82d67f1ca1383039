"""Whether every student may see a part of a backup. Anything unexpected means no."""

import json
from xml.etree.ElementTree import Element

from knowledge.readers.moodle_text import field

_OLD_LIMITS = ("availablefrom", "availableuntil", "groupmembersonly")  # before Moodle 2.7


def is_open(record: Element) -> bool:
    """Of a module or a section. Any condition closes it, even a date that has passed: the course may run again."""
    conditions = [*record.findall("availability"), *record.findall("availabilityjson")]
    old_conditions = [*record.findall("availability_info/*"), *record.findall("availability_field")]
    limits = (*_OLD_LIMITS, "groupingid") if record.tag == "section" else _OLD_LIMITS
    return (
        field(record, "visible") == "1"
        and all(len(condition) == 0 and _is_unconditional(field(condition, ".")) for condition in conditions)
        and not old_conditions
        and all(field(record, name) in ("", "0") for name in limits)
    )


def forbids_viewing(roles: Element) -> bool:
    """A teacher can also hide an activity by taking a role's permission away."""
    return any(
        field(override, "capability").endswith((":view", ":read")) and field(override, "permission").startswith("-")
        for override in roles.iter("override")
    )


def visible_chapters(book: Element) -> list[Element]:
    """Hiding a chapter hides its subchapters."""
    chapters = []
    is_under_hidden = False
    for chapter in sorted(book.findall("chapters/chapter"), key=lambda each: field(each, "pagenum").zfill(9)):
        is_hidden = field(chapter, "hidden") != "0"
        if field(chapter, "subchapter") == "0":
            is_under_hidden = is_hidden
        if not is_hidden and not is_under_hidden:
            chapters.append(chapter)
    return chapters


def shows_description(assignment: Element, when: str) -> bool:
    opens = field(assignment, "allowsubmissionsfromdate") or field(assignment, "timeavailable")
    has_opened = opens.isdecimal() and when.isdecimal() and int(opens) <= int(when)
    return has_opened or field(assignment, "alwaysshowdescription") == "1"


def _is_unconditional(availability: str) -> bool:
    try:
        tree = json.loads(availability or '{"c": []}')
    except ValueError:
        return False
    return isinstance(tree, dict) and tree.get("c") == []
