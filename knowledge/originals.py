"""Keeping the PDFs that are not in Moodle."""

from knowledge.models import Document, Original

MAX_MEGABYTES = 25


def keep_original(document: Document, data: bytes, *, may_be_locked: bool = False) -> None:
    """A student could not open a locked one. Without its original, a document is read as text."""
    if document.name.lower().endswith(".pdf") and not may_be_locked and len(data) <= MAX_MEGABYTES * 1_000_000:
        Original.objects.update_or_create(document=document, defaults={"data": data})
    else:
        Original.objects.filter(document=document).delete()
