from typing import Any

from rest_framework import serializers

from courses.models import Enrolment


class AttachmentSerializer(serializers.Serializer[Any]):
    pass


class UploadLimitsSerializer(serializers.Serializer[Any]):
    pass


def upload_limits(enrolment: Enrolment) -> dict[str, Any]:
    return {}
