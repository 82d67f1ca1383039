"""Uploading a file, and getting it back."""

import unicodedata
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.attachment_fields import AttachmentSerializer, max_bytes
from chat.api.attachment_problems import storage_full, too_large, unusable
from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from courses.exam_lock import refuse_if_locked
from knowledge.readers.formats import suffix_of
from knowledge.readers.uploads import Unusable, inspect
from orchestrator.attachments.keeping import StorageFull, attachments_of, store
from orchestrator.models import Attachment
from storage.connections import release_connection

FORM_BYTES = 64_000  # room for what a multipart body holds beside the file


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class AttachmentsView(ApiView):
    parser_classes = [MultiPartParser]  # type: ignore[list-item]

    @extend_schema(request=UploadSerializer, responses={201: AttachmentSerializer, **PROBLEMS})
    def post(self, request: Request) -> Response:
        """Upload one file, to send with a message within a day. `me.uploads` gives the limits."""
        refuse_if_locked(self.enrolment)
        file = self._file()
        name = _clean(file.name or "")
        release_connection()
        try:
            attachment = store(self.enrolment, name, inspect(name, file.read()))
        except Unusable as refusal:
            raise unusable(refusal.fault) from None
        except StorageFull:
            raise storage_full() from None
        return Response(
            AttachmentSerializer(attachment).data, 201, headers={"Location": f"{request.path}/{attachment.pk}"}
        )

    def _file(self) -> "UploadedFile[bytes]":
        if not max_bytes():
            raise Problem(403, "uploads-off", _("Files cannot be attached here. Paste the text into your message."))
        if int(self.request.headers.get("Content-Length") or 0) > max_bytes() + FORM_BYTES:
            raise too_large()
        files: list[UploadedFile[bytes]] = self.request.FILES.getlist("file")
        if len(files) != 1:
            raise Problem(400, "invalid", _("Send one file as multipart/form-data, in a field called “file”."))
        if (files[0].size or 0) > max_bytes():
            raise too_large()
        return files[0]


class AttachmentView(ApiView):
    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY, **PROBLEMS})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Download one of your files, under its `media_type`."""
        return download_response(self._own(id))

    @extend_schema(responses={204: None, **PROBLEMS})
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete one of your files, with the text that was read from it."""
        self._own(id).delete()
        return Response(status=204)

    def _own(self, attachment_id: UUID) -> Attachment:
        refuse_if_locked(self.enrolment)
        return get_object_or_404(attachments_of(self.enrolment), pk=attachment_id)


def download_response(attachment: Attachment) -> HttpResponse:
    """A browser saves it, and never runs it as a page. The caller decides who may have it."""
    name = attachment.name
    if attachment.is_image and suffix_of(name) not in (".jpg", ".jpeg"):
        name = f"{PurePosixPath(name).stem}.jpg"
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name),
        "Content-Security-Policy": "default-src 'none'; sandbox",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    return HttpResponse(attachment.content.data, content_type=attachment.media_type, headers=headers)


def _clean(name: str) -> str:
    """Django has taken out the folders and whatever does not print. A Mac sends accents apart from their letters."""
    return unicodedata.normalize("NFC", name).strip()
