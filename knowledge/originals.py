"""Keeping the PDFs that are not in Moodle."""

from pathlib import Path

from knowledge.models import Document, Original

MAX_MEGABYTES = 25


def keep_original(document: Document, path: Path, *, may_be_locked: bool) -> None:
    """A student could not open a locked one. Without its original, a document is read as text."""
    if path.suffix.lower() == ".pdf" and not may_be_locked and path.stat().st_size <= MAX_MEGABYTES * 1_000_000:
        Original.objects.update_or_create(document=document, defaults={"data": path.read_bytes()})
    else:
        Original.objects.filter(document=document).delete()
