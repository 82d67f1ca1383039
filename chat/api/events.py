"""A turn's server-sent events."""

import json
from collections.abc import AsyncIterator
from uuid import UUID

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS, TurnSerializer
from chat.rendering import render_reply
from orchestrator.models import Turn, TurnEvent
from orchestrator.turns.watching import follow_events
from storage.connections import release_connection

LAST_EVENT_ID = OpenApiParameter("Last-Event-ID", int, location="header", description="Resume after this event.")


class EventsView(ApiView):
    @extend_schema(responses={(200, "text/event-stream"): str, **PROBLEMS}, parameters=[LAST_EVENT_ID])
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        """Follow a turn: `started`, then each `paragraph`, then `done` or `failed` with the whole turn.

        On `reset`, drop the paragraphs received so far.
        """
        turn = self.own_turn(id)
        after = request.headers.get("Last-Event-ID", "").strip() or "0"
        if not (after.isdecimal() and len(after) < 10):
            raise Problem(400, "invalid", _("Last-Event-ID must be the number of an event."))
        release_connection()
        return StreamingHttpResponse(
            _frames(request, turn.pk, int(after)), content_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
        )


async def _frames(request: Request, turn_id: UUID, after: int) -> AsyncIterator[str]:
    async for turn, events in follow_events(turn_id, after):
        # The comment keeps proxies from closing a quiet stream.
        yield "".join(_frame(request, turn, event) for event in events) or ": waiting\n\n"


def _frame(request: Request, turn: Turn, event: TurnEvent) -> str:
    data: object = {}
    if event.kind == TurnEvent.Kind.PARAGRAPH:
        data = {"text": event.text, "html": render_reply(event.text)}
    elif event.kind in (TurnEvent.Kind.DONE, TurnEvent.Kind.FAILED):
        data = TurnSerializer(turn, context={"request": request}).data
    return f"id: {event.number}\nevent: {event.kind}\ndata: {json.dumps(data)}\n\n"
