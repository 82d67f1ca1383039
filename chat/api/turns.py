from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.requests import MessageSerializer
from chat.api.responses import PROBLEMS, TurnSerializer
from chat.api.submitting import PREFER, TURN_RESPONSES, SubmittingView
from orchestrator.turns.stopping import stop_turn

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


class CancelView(ApiView):
    @extend_schema(request=None, responses={200: TurnSerializer, **PROBLEMS})
    def post(self, request: Request, id: UUID) -> Response:
        """Stop a turn, which keeps what was shown so far. Safe to repeat.

        A turn that has ended is left as it is. So is one that gives support contacts or has marked an answer.
        """
        return Response(TurnSerializer(stop_turn(self.own_turn(id)), context={"request": request}).data)
