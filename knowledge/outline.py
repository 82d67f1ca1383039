"""What a course's material is about."""

import re

from courses.access import Clearance
from domain.text import fold
from knowledge.models import Document


def outline(clearance: Clearance, limit: int = 8) -> list[str]:
    """The titles of the documents that this reader may see, in course order."""
    documents = Document.objects.filter(course_id=clearance.course_id, in_outline=True)
    in_order = sorted(
        (position, natural_order(key), title)
        for position, key, title, audience in documents.values_list("position", "key", "title", "audience")
        if clearance.admits(audience)
    )
    return list(dict.fromkeys(title for *_, title in in_order))[:limit]


def natural_order(name: str) -> str:
    """A sort key that puts "week 2" before "Week 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), fold(name))
