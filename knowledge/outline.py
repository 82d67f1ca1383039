"""What a course's material is about."""

import re

from courses.access import Clearance
from domain.text import fold
from knowledge.models import Document


def outline(clearance: Clearance, limit: int = 8) -> list[str]:
    """The titles of the documents that this reader may see, in course order."""
    visible = Document.objects.filter(course_id=clearance.course_id, audience__in=clearance.audiences)
    in_order = sorted(visible.values_list("key", "title"), key=lambda row: natural_order(row[0]))
    return list(dict.fromkeys(title for _, title in in_order))[:limit]


def natural_order(name: str) -> str:
    """A sort key that puts "week 2" before "Week 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), fold(name))
