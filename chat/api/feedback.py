"""Thumbs on a reply."""

from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS, TurnSerializer
from orchestrator.models import Turn
from orchestrator.turns.rating import NotAnswered, rate_by_thumbs
from rl.cells import Source
from rl.models import Reward


class FeedbackSerializer(serializers.Serializer[None]):
    helpful = serializers.BooleanField()


class RatedTurnSerializer(TurnSerializer):
    helpful = serializers.SerializerMethodField(help_text="The student's thumbs, if any.")

    def get_helpful(self, turn: Any) -> bool | None:
        return None if turn.thumbs is None else bool(turn.thumbs > 0)


def with_ratings(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    """For `RatedTurnSerializer`."""
    thumbs = Reward.objects.filter(turn_id=OuterRef("pk"), source=Source.THUMBS).values("value")
    return turns.annotate(thumbs=Subquery(thumbs))


class FeedbackView(ApiView):
    @extend_schema(request=FeedbackSerializer, responses={200: FeedbackSerializer, **PROBLEMS})
    def post(self, request: Request, id: UUID) -> Response:
        """Say whether a reply helped. This replaces any earlier verdict on it."""
        turn = self.own_turn(id)
        body = FeedbackSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        try:
            rate_by_thumbs(turn, body.validated_data["helpful"])
        except NotAnswered:
            raise Problem(409, "not-answered", _("This turn has no reply to rate.")) from None
        return Response(body.data)
