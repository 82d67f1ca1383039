from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.requests import MessageSerializer
from chat.api.responses import PROBLEMS, TurnSerializer
from chat.api.submitting import PREFER, TURN_RESPONSES, SubmittingView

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
    pass
