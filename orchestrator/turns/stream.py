"""Writing a turn's events."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from domain.citations import Citation, dump_citations
from orchestrator.models import Turn, TurnEvent
from orchestrator.models.turns import Stage
from orchestrator.turns import doorbell
from storage import writing
from storage.connections import release_connection
from storage.leases import Lease, Status

Event = tuple[TurnEvent.Kind, str]


def shown_after(events: Iterable[TurnEvent]) -> list[str]:
    """The paragraphs that these events, in order, leave on the student's screen."""
    shown: list[str] = []
    for event in events:
        if event.kind == TurnEvent.Kind.RESET:
            shown.clear()
        elif event.kind == TurnEvent.Kind.PARAGRAPH:
            shown.append(event.text)
    return shown


class ReplyStream:
    """What one attempt has shown the student. Every write is conditional on the attempt's lease."""

    def __init__(self, turn: Turn, lease: Lease, known_so_far: Callable[[], Mapping[str, object]] = dict) -> None:
        """`known_so_far` gives fields to store with what is shown, since a turn that is stopped gets no others."""
        self._known_so_far = known_so_far
        self._stage = ""
        self._turn = turn
        self._lease = lease
        self._last_event = turn.last_event
        self._shown: list[str] = []
        self._lock = threading.Lock()  # a node that timed out may still be writing

    def start(self) -> None:
        reset = [(TurnEvent.Kind.RESET, "")] if self._turn.attempt > 1 else []
        self._write([*reset, (TurnEvent.Kind.STARTED, "")], stage="")

    def tell(self, stage: Stage | None) -> None:
        with self._lock:
            if stage and stage != self._stage:
                self._write([], stage=stage)
                self._stage = stage

    def show(self, paragraphs: Sequence[str], citations: Sequence[Citation] = ()) -> None:
        """Make these paragraphs all that the student sees."""
        with self._lock:
            if events := self._events_to_show(paragraphs):
                self._stage = Stage.WRITING
                fields = {"stage": self._stage, "citations": dump_citations(list(citations)), **self._known_so_far()}
                self._write(events, None, **fields)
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
                self._lease.write(last_event=last_event, **fields)
            for number, (kind, text) in enumerate(events, start=self._last_event + 1):
                writing.insert(TurnEvent(turn_id=self._turn.pk, number=number, kind=kind, text=text))
            transaction.on_commit(partial(doorbell.ring, self._turn.pk))
        self._last_event = last_event
