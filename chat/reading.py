"""Opening a cited passage where it stands in its document."""

import json
from dataclasses import astuple, dataclass
from itertools import groupby

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chat.api.locks import describe_lock
from chat.branding import branding_of
from chat.page import OWN_FILES_ONLY
from chat.rendering import render_reply
from courses.access import clearance_of
from courses.exam_lock import lock_of
from courses.models import Enrolment, Site
from knowledge.models import Document, Original, Passage
from learners.activity import record_view

PASSAGES_AROUND = 40
DAYS_VALID = 1  # after the day on which it was made

_signer = signing.Signer(salt="reading")


@dataclass(frozen=True)
class Bookmark:
    """Signed into a link, since a new tab has no bearer token. It names a reader, whose access is checked on use."""

    enrolment_id: int
    document_id: int
    passage_id: int
    day: int

    @classmethod
    def today(cls, enrolment_id: int, document_id: int, passage_id: int) -> "Bookmark":
        return cls(enrolment_id, document_id, passage_id, timezone.now().toordinal())

    def path(self, view: str = "reading") -> str:
        return reverse(view, args=[_signer.sign_object(astuple(self))])


class _Closed(Exception):
    """Its message is for the student."""


@require_safe
@never_cache
def reading_page(request: HttpRequest, signed: str) -> HttpResponse:
    try:
        bookmark, enrolment, document = _open(signed)
    except _Closed as reason:
        return _page(request, {"refusal": str(reason)}, status=404)
    _note_view(request, enrolment, document)
    cited = document.passages.filter(pk=bookmark.passage_id).first()
    start = max(0, (cited.position if cited else 0) - PASSAGES_AROUND)
    if (asked := request.GET.get("from", "")).isdecimal() and len(asked) < 9:
        start = int(asked)
    end = start + 2 * PASSAGES_AROUND
    passages = document.passages.filter(position__gte=start, position__lt=end).defer("vector").order_by("position")
    has_original = Original.objects.filter(document=document).exists()
    with translation.override(enrolment.course.language):
        return _page(
            request,
            {
                "document": document,
                "course": enrolment.course,
                "cited": cited,
                "sections": _sections(list(passages), document),
                "earlier": max(0, start - 2 * PASSAGES_AROUND) if start else None,
                "later": end if document.passages.filter(position=end).exists() else None,
                "original": f"{bookmark.path('original')}#{cited.anchor if cited else ''}" if has_original else "",
            },
            site=enrolment.course.site,
        )


@require_safe
@never_cache
def original_file(request: HttpRequest, signed: str) -> HttpResponse:
    try:
        enrolment, document = _open(signed)[1:]
    except _Closed as reason:
        return _page(request, {"refusal": str(reason)}, status=404)
    original = Original.objects.filter(document=document).first()
    if original is None:
        return reading_page(request, signed)
    _note_view(request, enrolment, document)
    disposition = content_disposition_header(as_attachment=False, filename=document.name)
    return HttpResponse(original.data, "application/pdf", headers={"Content-Disposition": disposition})


def _open(signed: str) -> tuple[Bookmark, Enrolment, Document]:
    try:
        bookmark = Bookmark(*_signer.unsign_object(signed))
    except signing.BadSignature:
        bookmark = None
    if bookmark is None or timezone.now().toordinal() > bookmark.day + DAYS_VALID:
        raise _Closed(_("This link has expired. Reload the chat, and open the source again from there."))
    enrolment = Enrolment.objects.select_related("course__site").filter(pk=bookmark.enrolment_id).first()
    if enrolment and (lock := lock_of(enrolment)):
        raise _Closed(describe_lock(lock, enrolment)["detail"])
    document = enrolment and enrolment.course.documents.filter(pk=bookmark.document_id).first()
    if not (enrolment and document and enrolment.course.enabled and clearance_of(enrolment).admits(document.audience)):
        raise _Closed(_("This material has been removed, or is not open to you now."))
    return bookmark, enrolment, document


def _note_view(request: HttpRequest, enrolment: Enrolment, document: Document) -> None:
    if request.method == "GET" and enrolment.role == Enrolment.Role.STUDENT:
        record_view(enrolment, document)


def _sections(passages: list[Passage], document: Document) -> list[dict[str, object]]:
    sections: list[dict[str, object]] = []
    last_heading = document.title
    for (heading, locator), run in groupby(passages, lambda p: ("".join(p.headings[-1:]), p.locator)):
        sections.append(
            {
                "heading": "" if heading == last_heading else heading,
                "locator": "" if locator == heading else locator,
                "passages": [(passage.pk, render_reply(passage.text)) for passage in run],
            }
        )
        last_heading = heading
    return sections


def _page(
    request: HttpRequest, context: dict[str, object], status: int = 200, site: Site | None = None
) -> HttpResponse:
    institution = branding_of(site)
    context = {**context, "institution": institution, "colours": json.dumps(institution["colours"])}
    response = render(request, "chat/reading.html", context, status=status)
    response["Content-Security-Policy"] = "; ".join(OWN_FILES_ONLY)
    return response
