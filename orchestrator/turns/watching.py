"""Waiting for a turn without holding a database connection."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from uuid import UUID

from asgiref.sync import sync_to_async

from orchestrator.models import Turn, TurnEvent
from orchestrator.turns import doorbell
from storage.connections import release_connection


def wait_for_reply(turn: Turn, seconds: float) -> Turn:
    """The turn once it has ended, or as it stands after `seconds`."""
    deadline = time.monotonic() + seconds
    rang = threading.Event()
    with doorbell.listening(turn.pk, rang.set):
        while True:
            rang.clear()
            turn = Turn.objects.get(pk=turn.pk)
            remaining = deadline - time.monotonic()
            if not turn.is_open or remaining <= 0:
                return turn
            release_connection()
            rang.wait(min(remaining, doorbell.LOOK_ANYWAY_SECONDS))


async def follow_events(turn_id: UUID, after: int) -> AsyncIterator[tuple[Turn, list[TurnEvent]]]:
    """The turn and its new events, at each ring and after each quiet spell, until it has ended."""
    rang = asyncio.Event()
    with doorbell.listening(turn_id, partial(asyncio.get_running_loop().call_soon_threadsafe, rang.set)):
        while True:
            rang.clear()
            turn, events = await sync_to_async(_read_news)(turn_id, after)
            yield turn, events
            if not turn.is_open:
                return
            after = max(after, turn.last_event)
            with suppress(TimeoutError):
                await asyncio.wait_for(rang.wait(), doorbell.LOOK_ANYWAY_SECONDS)


def _read_news(turn_id: UUID, after: int) -> tuple[Turn, list[TurnEvent]]:
    try:
        turn = Turn.objects.get(pk=turn_id)
        # Bounded by the row just read, so that a `done` event never comes with a turn that is still running.
        return turn, list(turn.events.filter(number__gt=after, number__lte=turn.last_event).order_by("number"))
    finally:
        release_connection()
