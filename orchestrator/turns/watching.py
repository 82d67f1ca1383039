"""Waiting for a turn without holding a database connection."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from orchestrator.models import Turn, TurnEvent
from orchestrator.turns import doorbell
from storage.connections import on_a_thread, release_connection
from storage.leases import OPEN_STATUSES, Status
from storage.prepared import prepared

# Set by a process that is about to stop. Its watchers let go, and their clients go on with another process.
closing = threading.Event()

_SPELLS_IN_THE_QUEUE = 4  # between looks; a class that waits would otherwise slow the turns that it waits for


def wait_for_reply(turn: Turn, seconds: float) -> Turn:
    """The turn once it has ended, or as it stands after `seconds`."""
    deadline = time.monotonic() + seconds
    rang = threading.Event()
    with doorbell.listening(turn.pk, rang.set):
        while True:
            rang.clear()
            remaining = deadline - time.monotonic()
            if remaining <= 0 or closing.is_set():
                return _read(turn.pk)
            with suppress(OperationalError, InterfaceError):  # the message is accepted, and an error would deny it
                if not _open(turn.pk):
                    return _read(turn.pk)
            release_connection()
            rang.wait(min(remaining, doorbell.LOOK_ANYWAY_SECONDS))


async def follow_events(turn_id: UUID, after: int) -> AsyncIterator[tuple[Turn, list[TurnEvent]]]:
    """The turn and its new events, at each ring and after each quiet spell, until it has ended."""
    rang = asyncio.Event()
    with doorbell.listening(turn_id, partial(asyncio.get_running_loop().call_soon_threadsafe, rang.set)):
        while True:
            rang.clear()
            turn, events = await on_a_thread(_read_news, turn_id, after)
            yield turn, events
            if not turn.is_open or closing.is_set():
                return
            after = max(after, turn.last_event)
            for _ in range(_SPELLS_IN_THE_QUEUE if turn.status == Status.QUEUED else 1):
                with suppress(TimeoutError):
                    await asyncio.wait_for(rang.wait(), doorbell.LOOK_ANYWAY_SECONDS)
                if rang.is_set() or closing.is_set():
                    break


def _read_news(turn_id: UUID, after: int) -> tuple[Turn, list[TurnEvent]]:
    turn = _read(turn_id)
    # Bounded by the row just read, so that a `done` event never comes with a turn that is still running.
    return turn, _events(turn_id, after, turn.last_event) if turn.last_event > after else []


def _read(turn_id: UUID) -> Turn:
    for turn in _turn(turn_id):
        return turn
    raise Turn.DoesNotExist


@prepared
def _turn(turn_id: UUID) -> QuerySet[Turn]:
    return Turn.objects.filter(pk=turn_id)


@prepared
def _open(turn_id: UUID) -> QuerySet[Turn, tuple[str]]:
    return Turn.objects.filter(pk=turn_id, status__in=OPEN_STATUSES).values_list("status")


@prepared
def _events(turn_id: UUID, after: int, last: int) -> QuerySet[TurnEvent]:
    return TurnEvent.objects.filter(turn=turn_id, number__gt=after, number__lte=last).order_by("number")
