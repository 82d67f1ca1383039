from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.responses import PROBLEMS, TurnSerializer
from courses.exam_lock import refuse_if_locked
from rl.cells import Source
from rl.models import Reward

TURNS_SHOWN = 100


class RatedTurnSerializer(TurnSerializer):
    helpful = serializers.SerializerMethodField(help_text="The student's thumbs, if any.")

    def get_helpful(self, turn: Any) -> bool | None:
        return None if turn.thumbs is None else bool(turn.thumbs > 0)


class ConversationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    turns = RatedTurnSerializer(many=True, help_text=f"The last {TURNS_SHOWN}, oldest first.")


class ConversationView(ApiView):
    @extend_schema(responses={200: ConversationSerializer, **PROBLEMS})
    def get(self, request: Request, id: UUID) -> Response:
        """Read one of your conversations."""
        refuse_if_locked(self.enrolment)
        conversation = get_object_or_404(self.enrolment.conversations, pk=id)
        thumbs = Reward.objects.filter(turn_id=OuterRef("pk"), source=Source.THUMBS).values("value")
        turns = conversation.turns.select_related("exercise")
        latest = turns.annotate(thumbs=Subquery(thumbs)).order_by("-number")[:TURNS_SHOWN]
        body = {"id": id, "turns": list(latest)[::-1]}
        return Response(ConversationSerializer(body, context={"request": request}).data)
