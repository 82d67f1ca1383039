"""Moodle's grade report as the student would see it."""

import re

from domain.records import Grade
from moodle_client.grades import PLAIN_TEXT, GradeItem
from moodle_client.text import plain_name

_NUMBER = re.compile(r"-?\d+(?:[.,](\d+))?")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|t[dh]|h\d)\b", re.IGNORECASE)


def visible_items(items: list[GradeItem]) -> list[GradeItem]:
    """A token that wrongly sees hidden grades also gets totals that count them."""
    counts_hidden = any(item.gradeishidden and item.graderaw is not None for item in items)
    return [
        item
        for item in items
        if (item.itemtype == "mod" and item.cmid)
        or (item.itemtype == "manual" and not item.gradeishidden)
        or (item.itemtype == "course" and not counts_hidden)
    ]


def grade_of(item: GradeItem, url: str, language: str) -> Grade:
    name, kind = plain_name(item.itemname or "", language), item.itemmodule or item.itemtype
    if item.gradeishidden:
        return Grade(name, url, item.cmid, kind)
    mark = _mark(item, language)
    out_of = item.grademax if isinstance(mark, float) else None
    return Grade(name, url, item.cmid, kind, mark, out_of, _feedback(item, language))


def _mark(item: GradeItem, language: str) -> float | str | None:
    """Where the student is shown a letter or a scale's word, the number behind it is not theirs to see."""
    shown = plain_name(item.gradeformatted, language)
    if item.graderaw is None or shown in ("", "-"):
        return None
    number = _NUMBER.fullmatch(shown)
    if number and abs(float(shown.replace(",", ".")) - item.graderaw) <= 0.5:
        return round(item.graderaw, len(number[1])) if number[1] else float(shown)
    return shown


def _feedback(item: GradeItem, language: str) -> str:
    if item.feedbackformat == PLAIN_TEXT:
        return item.feedback or ""
    return plain_name(_BLOCK_TAG.sub(r" \g<0>", item.feedback or ""), language)
