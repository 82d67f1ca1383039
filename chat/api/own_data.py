"""A person's copy of their data, and its erasure. Both cover all of their courses."""

from collections.abc import AsyncIterator, Iterable
from tempfile import TemporaryFile

from django.core.cache import cache
from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from courses.models import Enrolment, Person
from courses.previews import is_preview
from orchestrator.privacy.exporting import enrolments_of, refuse_during_an_exam, write_export
from orchestrator.privacy.requests import start_afresh

PAUSE_SECONDS = 30  # between two exports, or two erasures: each reads or writes all of a person's rows
_PIECE = 256 * 1024


class OwnDataView(ApiView):
    @extend_schema(operation_id="export_data", responses={(200, "application/zip"): OpenApiTypes.BINARY, **PROBLEMS})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Your data in all of your courses: a ZIP with `index.html`, `data.json` and your files."""
        person = self._admitted("export")
        return export_response(person, enrolments_of(person))

    @extend_schema(operation_id="erase_data", responses={204: None, **PROBLEMS})
    def delete(self, request: Request) -> Response:
        """Erase your data in all of your courses, for good. Your token, your choices and today's quota stay."""
        if is_preview(self.enrolment):
            raise Problem(403, "preview", _("Start a new preview to erase this one."))
        start_afresh(self._admitted("erase"))
        return Response(status=204)

    def _admitted(self, action: str) -> Person:
        person = self.enrolment.person
        refuse_during_an_exam(person)
        if not cache.add(f"own-data:{action}:{person.pk}", True, PAUSE_SECONDS):
            detail = _("You asked for this a moment ago. Try again in half a minute.")
            raise Problem(429, "too-soon", detail, {"Retry-After": str(PAUSE_SECONDS)})
        return person


def export_response(person: Person, enrolments: Iterable[Enrolment]) -> StreamingHttpResponse:
    file = TemporaryFile()  # noqa: SIM115 - it has no name on disk, and is closed once it is sent
    write_export(file, person, enrolments)
    headers = {"Content-Length": str(file.tell()), "Content-Disposition": 'attachment; filename="ela-tutor-data.zip"'}
    file.seek(0)

    async def pieces() -> AsyncIterator[bytes]:  # under ASGI, Django would gather a plain iterator in memory
        with file:
            while piece := file.read(_PIECE):
                yield piece

    return StreamingHttpResponse(pieces(), content_type="application/zip", headers=headers)
