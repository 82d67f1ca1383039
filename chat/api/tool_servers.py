"""The outside servers of a student's course, and their consent to those that would be asked about them."""

from typing import Any

from django.db.models import Q
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.responses import PROBLEMS
from courses.models import Enrolment
from toolbox.consent import servers_asking, set_consent
from toolbox.trust import Trust


class ToolServerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    host = serializers.CharField(help_text="Empty for a program on the tutor's own server.")
    asks = serializers.BooleanField(help_text="It would get the student's username, and so needs their consent.")
    agreed = serializers.BooleanField()


class ToolServersSerializer(serializers.Serializer[Any]):
    servers = ToolServerSerializer(many=True)


class AgreementSerializer(serializers.Serializer[None]):
    agreed = serializers.BooleanField()


def tool_servers_of(enrolment: Enrolment) -> list[dict[str, Any]]:
    """A consent stays in sight while its server is switched off, since it would hold again once that is back."""
    public = enrolment.course.tool_servers.filter(active=True, trust=Trust.PUBLIC)
    agreed = set(enrolment.tool_consents.values_list("server", flat=True))
    listed = Q(pk__in=public.values("pk")) | Q(pk__in=servers_asking(enrolment).values("pk")) | Q(pk__in=agreed)
    return [
        {"id": it.pk, "name": it.name, "host": it.host, "asks": it.trust == Trust.LEARNER, "agreed": it.pk in agreed}
        for it in enrolment.course.site.tool_servers.filter(listed).order_by("name")
    ]


class ToolServersView(ApiView):
    @extend_schema(responses={200: ToolServersSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """The outside servers that may get words from your questions in this course."""
        return Response(ToolServersSerializer({"servers": tool_servers_of(self.enrolment)}).data)


class ToolConsentView(ApiView):
    @extend_schema(request=AgreementSerializer, responses={200: ToolServersSerializer, **PROBLEMS})
    def put(self, request: Request, id: int) -> Response:
        """Allow one server to be asked about you in this course, by your username, or withdraw that."""
        body = AgreementSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        enrolment = self.enrolment
        if not any(server["id"] == id and server["asks"] for server in tool_servers_of(enrolment)):
            raise Http404
        set_consent(enrolment, enrolment.course.site.tool_servers.get(pk=id), agrees=body.validated_data["agreed"])
        return Response(ToolServersSerializer({"servers": tool_servers_of(enrolment)}).data)
