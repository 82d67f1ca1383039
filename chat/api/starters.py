from typing import Any

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.fields import TextField
from chat.api.practice import PractiseSerializer
from chat.api.responses import PROBLEMS
from chat.starters import Kind, Starter, starters_for
from courses.exam_lock import refuse_if_locked
from domain.page import Page
from domain.vocabulary import Language


class StartersQuerySerializer(serializers.Serializer[None]):
    module = serializers.IntegerField(default=None, min_value=0, max_value=2**63 - 1, help_text="Of the open page.")
    url = TextField(default="", allow_blank=True, max_length=2000, help_text="Of the open page.")
    quick = serializers.BooleanField(default=False, help_text="Do not wait for Moodle to name the next deadline.")


class StarterSerializer(serializers.Serializer[Starter]):
    kind = serializers.CharField(help_text=f"One of {', '.join(f'`{kind}`' for kind in Kind)}.")
    label = serializers.CharField()  # type: ignore[assignment]
    reason = serializers.CharField(help_text="Why it is offered.")
    message = serializers.CharField(help_text="Send it as a turn, with the same page and with `practise`.")
    practise = PractiseSerializer(allow_null=True)


class StartersSerializer(serializers.Serializer[Any]):
    starters = StarterSerializer(many=True)


class StartersView(ApiView):
    @extend_schema(parameters=[StartersQuerySerializer], responses={200: StartersSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """Up to four messages to start a conversation with, in the request's language. No model is called."""
        refuse_if_locked(self.enrolment)
        query = StartersQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        page = Page(module=asked["module"], url=asked["url"])
        language = Language.from_code(get_language() or "", Language.ENGLISH)
        starters = starters_for(self.enrolment, page, language, ask_moodle=not asked["quick"])
        return Response(StartersSerializer({"starters": starters}).data)
