"""What is needed to cite a passage, and to open it where it stands."""

from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote

from django.db.models import QuerySet

from courses.access import Clearance
from domain.citations import Citation
from knowledge.models import Document, Passage
from storage.prepared import prepared

_MOODLE_FILE_PAGE = "/mod/resource/view.php?"
_FIELDS = ("name", "title", "url", "audience", "author", "year")


@dataclass(frozen=True)
class Citable:
    heading: str
    citation: Citation


def citables(clearance: Clearance, passage_ids: Collection[int]) -> dict[int, Citable]:
    """Those of the passages that still exist and that this reader may see."""
    return {
        passage.pk: Citable("".join(passage.headings[-1:]), _citation(passage, passage.document))
        for passage in _passages(clearance.course_id, tuple(passage_ids))
        if clearance.admits(passage.document.audience)
    }


@prepared
def _passages(course_id: int, ids: tuple[int, ...]) -> QuerySet[Passage]:
    return (
        Passage.objects.filter(id__in=ids, document__course_id=course_id)
        .select_related("document")
        .only("headings", "locator", "anchor", "text", *(f"document__{field}" for field in _FIELDS))
    )


def _citation(passage: Passage, document: Document) -> Citation:
    return Citation(
        source=document.name,
        title=document.title,
        locator=passage.locator,
        url=_address(document, passage.anchor),
        excerpt=passage.text,
        document_id=document.pk,
        passage_id=passage.pk,
        author=document.author,
        year=document.year,
    )


def _address(document: Document, anchor: str) -> str:
    if not (document.url and anchor) or "#" in document.url:
        return document.url
    # Moodle then redirects to the file instead of framing it, and a browser keeps the fragment over a redirect.
    straight_to_file = "&redirect=1" if _MOODLE_FILE_PAGE in document.url else ""
    return f"{document.url}{straight_to_file}#{quote(anchor, safe='=')}"
