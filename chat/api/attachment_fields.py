from typing import Any

from django.conf import settings
from rest_framework import serializers

from courses.models import Enrolment
from knowledge.readers.limits import MAX_MEGAPIXELS
from knowledge.readers.uploads import MEDIA_TYPES, MOST_PAGES
from orchestrator.attachments.keeping import FILES_A_MESSAGE, MEGABYTE, bytes_left


class AttachmentSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    media_type = serializers.CharField(help_text="Of what is stored: every picture becomes a JPEG.")
    size = serializers.IntegerField(help_text="Bytes stored.")


class UploadLimitsSerializer(serializers.Serializer[Any]):
    enabled = serializers.BooleanField()
    suffixes = serializers.ListField(child=serializers.CharField(), help_text="Such as `.pdf`.")
    max_bytes = serializers.IntegerField(help_text="Of one file.")
    max_files = serializers.IntegerField(help_text="With one message.")
    max_pages = serializers.IntegerField(help_text="Of a PDF.")
    max_megapixels = serializers.IntegerField()
    bytes_left = serializers.IntegerField(help_text="Of this person's storage.")


def max_bytes() -> int:
    return int(settings.UPLOAD_MEGABYTES * MEGABYTE)


def upload_limits(enrolment: Enrolment) -> dict[str, Any]:
    return {
        "enabled": max_bytes() > 0,
        "suffixes": list(MEDIA_TYPES),
        "max_bytes": max_bytes(),
        "max_files": FILES_A_MESSAGE,
        "max_pages": MOST_PAGES,
        "max_megapixels": MAX_MEGAPIXELS,
        "bytes_left": bytes_left(enrolment),
    }
