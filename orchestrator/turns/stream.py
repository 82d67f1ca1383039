"""Writing a turn's events."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from orchestrator.models import Turn, TurnEvent
from orchestrator.turns import doorbell
from storage.connections import release_connection
from storage.leases import Lease, Status

Event = tuple[TurnEvent.Kind, str]


class ReplyStream:
    """What one attempt has shown the student. Every write is conditional on the attempt's lease."""

    def __init__(self, turn: Turn, lease: Lease) -> None:
        self._turn = turn
        self._lease = lease
        self._last_event = turn.last_event
        self._shown: list[str] = []
        self._lock = threading.Lock()  # a node that timed out may still be writing

    def start(self) -> None:
        reset = [(TurnEvent.Kind.RESET, "")] if self._turn.attempt > 1 else []
        self._write([*reset, (TurnEvent.Kind.STARTED, "")])

    def show(self, paragraphs: Sequence[str]) -> None:
        """Make these paragraphs all that the student sees."""
        with self._lock:
            if events := self._events_to_show(paragraphs):
                self._write(events)
                self._shown = list(paragraphs)
        release_connection()

    @contextmanager
    def finishing(self, paragraphs: Sequence[str], status: Status, **fields: object) -> Iterator[None]:
        """Show the final reply and end the turn, in one transaction with whatever the block writes."""
        with self._lock, transaction.atomic():
            self._write([*self._events_to_show(paragraphs), (TurnEvent.Kind(status), "")], status, **fields)
            yield

    def _events_to_show(self, paragraphs: Sequence[str]) -> list[Event]:
        continues = list(paragraphs[: len(self._shown)]) == self._shown
        new = paragraphs[len(self._shown) :] if continues else paragraphs
        reset = [] if continues else [(TurnEvent.Kind.RESET, "")]
        return [*reset, *((TurnEvent.Kind.PARAGRAPH, paragraph) for paragraph in new)]

    def _write(self, events: list[Event], final_status: Status | None = None, **fields: object) -> None:
        last_event = self._last_event + len(events)
        with transaction.atomic(savepoint=False):
            if final_status:
                self._lease.finish(final_status, last_event=last_event, **fields)
            else:
                self._lease.write(last_event=last_event)
            TurnEvent.objects.bulk_create(
                TurnEvent(turn=self._turn, number=number, kind=kind, text=text)
                for number, (kind, text) in enumerate(events, start=self._last_event + 1)
            )
            transaction.on_commit(partial(doorbell.ring, self._turn.pk))
        self._last_event = last_event
