"""Keeping a document from the tutor. Its audience gets a prefix that the gate admits for nobody."""

from knowledge.models import Exclusion
from knowledge.models.material import EXCLUDED


def audience_in_force(course_id: int, key: str, audience: str) -> str:
    """Call it in the transaction that writes the audience, with the document's row locked."""
    is_excluded = Exclusion.objects.filter(course_id=course_id, key=key).exists()
    return EXCLUDED * is_excluded + audience.removeprefix(EXCLUDED)
