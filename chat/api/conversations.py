from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.feedback import RatedTurnSerializer, with_ratings
from chat.api.responses import PROBLEMS

TURNS_SHOWN = 100


class ConversationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    turns = RatedTurnSerializer(many=True, help_text=f"The last {TURNS_SHOWN}, oldest first.")


class ConversationView(ApiView):
    @extend_schema(responses={200: ConversationSerializer, **PROBLEMS})
    def get(self, request: Request, id: UUID) -> Response:
        """Read one of your conversations."""
        turns = self.own_conversation(id).turns.select_related("exercise").prefetch_related("attachments")
        latest = with_ratings(turns).order_by("-number")[:TURNS_SHOWN]
        body = {"id": id, "turns": list(latest)[::-1]}
        return Response(ConversationSerializer(body, context={"request": request}).data)


class ConversationsView(ApiView):
    pass
