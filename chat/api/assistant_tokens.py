"""Tokens that a person makes for an assistant of their own. They open `/mcp` and nothing else."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.fields import TextField
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from courses.models import AccessToken
from courses.previews import is_preview
from courses.tokens import MOST_ASSISTANTS, TooManyAssistants, assistant_tokens, issue_assistant_token


class NewAssistantSerializer(serializers.Serializer[None]):
    name = TextField(max_length=AccessToken.LONGEST_NAME, help_text="To tell it from your others.")


class AssistantTokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="assistant")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()


class IssuedTokenSerializer(AssistantTokenSerializer):
    token = serializers.CharField(help_text="It cannot be read again.")


class AssistantTokensSerializer(serializers.Serializer[Any]):
    tokens = AssistantTokenSerializer(many=True)


class AssistantTokensView(ApiView):
    @extend_schema(responses={200: AssistantTokensSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """Your assistants' tokens for this course that still work, oldest first."""
        return Response(AssistantTokensSerializer({"tokens": assistant_tokens(self.enrolment)}).data)

    @extend_schema(request=NewAssistantSerializer, responses={201: IssuedTokenSerializer, **PROBLEMS})
    def post(self, request: Request) -> Response:
        """Make a token with which an assistant can use `/mcp` as you, in this course, for 90 days."""
        body = NewAssistantSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        if is_preview(self.enrolment):
            raise Problem(403, "preview", _("A preview cannot make tokens. Open the tutor as yourself."))
        try:
            kept, token = issue_assistant_token(self.enrolment, body.validated_data["name"])
        except TooManyAssistants:
            detail = _("You can have up to %(most)d tokens. Revoke one first.") % {"most": MOST_ASSISTANTS}
            raise Problem(409, "too-many-tokens", detail) from None
        return Response({**AssistantTokenSerializer(kept).data, "token": token}, 201)


class AssistantTokenView(ApiView):
    @extend_schema(responses={204: None, **PROBLEMS})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke one of your assistants' tokens."""
        token = get_object_or_404(assistant_tokens(self.enrolment), pk=id)
        token.revoked = True
        token.save(update_fields=["revoked"])
        return Response(status=204)
