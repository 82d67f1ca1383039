from typing import Any

from rest_framework import serializers

from chat.api.base import ApiView
from courses.models import Enrolment


class NoticeStateSerializer(serializers.Serializer[Any]):
    pass


def notice_state(enrolment: Enrolment) -> dict[str, Any]:
    return {}


class NoticeView(ApiView):
    pass
