"""A turn's server-sent events."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS, TurnSerializer, describe_progress
from chat.rendering import render_reply
from orchestrator.models import Turn, TurnEvent
from orchestrator.turns.watching import follow_events
from storage.connections import on_a_thread

LAST_EVENT_ID = OpenApiParameter("Last-Event-ID", int, location="header", description="Resume after this event.")
PREFER = OpenApiParameter(
    "Prefer", location="header", description="`progress` adds unnumbered events with the turn's `progress`."
)
EVENT = {
    "type": "object",
    "required": ["event", "data"],
    "properties": {
        "id": {"type": "string"},
        "event": {"type": "string", "enum": [*TurnEvent.Kind.values, "progress"]},
        "data": {"type": "string", "description": "A JSON object."},
    },
}


class EventsView(ApiView):
    @extend_schema(responses={(200, "text/event-stream"): EVENT, **PROBLEMS}, parameters=[LAST_EVENT_ID, PREFER])
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        """Follow a turn: `started`, then each `paragraph`, then `done`, `failed` or `cancelled` with the whole turn.

        On `reset`, drop the paragraphs received so far.
        """
        turn = self.own_turn(id)
        after = request.headers.get("Last-Event-ID", "").strip() or "0"
        if not (after.isdecimal() and len(after) < 10):
            raise Problem(400, "invalid", _("Last-Event-ID must be the number of an event."))
        frames = _frames(request, turn.pk, int(after), translation.get_language())
        return StreamingHttpResponse(frames, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def _frames(request: Request, turn_id: UUID, after: int, language: str | None) -> AsyncIterator[str]:
    wants_progress = "progress" in request.headers.get("Prefer", "").lower()
    so_far: list[TurnEvent] = []
    stage = ""
    with suppress(OperationalError, InterfaceError):  # the client asks again, and gets a 503
        async for turn, events in follow_events(turn_id, 0 if wants_progress else after):
            ended = None if turn.is_open else await on_a_thread(_describe, request, turn, language)
            frames = [_frame(event, ended) for event in events if event.number > after]
            so_far += events
            if wants_progress and turn.is_open and (events or turn.stage != stage):
                frames.append(f"event: progress\ndata: {json.dumps(describe_progress(turn, so_far))}\n\n")
            stage = turn.stage
            yield "".join(frames) or ": waiting\n\n"  # the comment keeps proxies from closing a quiet stream


def _describe(request: Request, turn: Turn, language: str | None) -> object:
    """This runs after the view has returned, when the request's language may no longer be active."""
    with translation.override(language):
        return TurnSerializer(turn, context={"request": request}).data


def _frame(event: TurnEvent, ended: object) -> str:
    data: object = {}
    if event.kind == TurnEvent.Kind.PARAGRAPH:
        data = {"text": event.text, "html": render_reply(event.text)}
    elif event.kind in (TurnEvent.Kind.DONE, TurnEvent.Kind.FAILED, TurnEvent.Kind.CANCELLED):
        data = ended
    return f"id: {event.number}\nevent: {event.kind}\ndata: {json.dumps(data)}\n\n"
