from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.fields import TextField
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from chat.notice import acknowledge, retention, version_for
from chat.providers import Use, providers
from courses.models import Enrolment
from courses.previews import is_preview


class ProviderSerializer(serializers.Serializer[Any]):
    use = serializers.ChoiceField([use.value for use in Use])
    host = serializers.CharField(help_text="Empty for a built-in model, on the institution's own server.")


class NoticeStateSerializer(serializers.Serializer[Any]):
    version = serializers.CharField()
    acknowledged = serializers.BooleanField()
    changed = serializers.BooleanField(help_text="The person has acknowledged another version, and not this one.")
    providers = ProviderSerializer(many=True, help_text="The models that see what a student writes.")
    retention = serializers.DictField(
        child=serializers.IntegerField(), help_text="For how many days `conversations` and `progress` are kept."
    )


class AcknowledgementSerializer(serializers.Serializer[None]):
    version = TextField(max_length=64)


def notice_state(enrolment: Enrolment) -> dict[str, Any]:
    seen_by, read = providers(), enrolment.person.notice_version
    version = version_for(enrolment.course.site, seen_by)
    return {
        "version": version,
        "acknowledged": read == version or is_preview(enrolment),
        "changed": read not in ("", version),
        "providers": seen_by,
        "retention": retention(),
    }


class NoticeView(ApiView):
    @extend_schema(responses={200: NoticeStateSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """The first-use notice's current version, and the providers that it names."""
        return Response(NoticeStateSerializer(notice_state(self.enrolment)).data)

    @extend_schema(request=AcknowledgementSerializer, responses={200: NoticeStateSerializer, **PROBLEMS})
    def put(self, request: Request) -> Response:
        """Acknowledge the version that you have read, for all of your courses."""
        body = AcknowledgementSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        state = notice_state(self.enrolment)
        if body.validated_data["version"] != state["version"]:
            raise Problem(409, "stale-notice", _("The notice has just changed. Please read it again."))
        if not state["acknowledged"]:
            acknowledge(self.enrolment.person, state["version"])
        return self.get(request)
