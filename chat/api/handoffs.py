from typing import Any

from rest_framework import serializers

from chat.api.base import ApiView
from courses.models import Enrolment


class TeacherSerializer(serializers.Serializer[Any]):
    pass


def teacher_status(enrolment: Enrolment) -> dict[str, Any]:
    return {}


class HandoffsView(ApiView):
    pass


class HandoffView(ApiView):
    pass
