from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.requests import FeedbackSerializer, MessageSerializer
from chat.api.responses import PROBLEMS, TurnSerializer
from chat.api.submitting import PREFER, TURN_RESPONSES, SubmittingView
from orchestrator.turns.rating import NotAnswered, rate_by_thumbs

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", location="header", description="Sending the same key and body again gives the same turn."
)


class TurnsView(SubmittingView):
    @extend_schema(request=MessageSerializer, responses=TURN_RESPONSES, parameters=[IDEMPOTENCY_KEY, PREFER])
    def post(self, request: Request) -> Response:
        """Send a message."""
        body = MessageSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        return self.submit(self.enrolment, body.submission, request.headers.get("Idempotency-Key", ""))


class TurnView(ApiView):
    @extend_schema(responses={200: TurnSerializer, **PROBLEMS})
    def get(self, request: Request, id: UUID) -> Response:
        """Read one of your turns."""
        return Response(TurnSerializer(self.own_turn(id), context={"request": request}).data)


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
