"""Conversations by their latest activity, each with a title that needs no model."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, OuterRef, Q, Subquery, When

from courses.models import Enrolment
from domain.vocabulary import Intent
from orchestrator.models import Handoff, Turn

LONGEST_TITLE = 80  # characters
# What the page writes for a student who sends a file and no words.
SENT_WITH_A_LONE_FILE = ("Please help me with this file.", "Ayúdame con este archivo, por favor.")

_GREETING = re.compile(
    r"^(?:¡?(?:hi|hello|hey|good (?:morning|afternoon|evening)|hola|buen[oa]s(?: d[ií]as| tardes| noches)?)"
    r"(?: there| tutor)?[,.!:]+ )+",
    re.IGNORECASE,
)
# The lower, the more a message says about its conversation.
_VAGUENESS = Case(
    When(intent__in=(Intent.SOCIAL, Intent.FOLLOWUP), then=3),
    When(intent="", then=2),  # not read yet, or never
    When(intent__in=(Intent.PRACTICE, Intent.PLAN), then=1),
    default=0,
)


class Place(NamedTuple):
    """In the list. Unlike an offset, it holds while other conversations are added and deleted."""

    active_at: datetime
    id: UUID


@dataclass(frozen=True)
class Snippet:
    turn: UUID | None  # None: in what passed between the student and a teacher
    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Entry:
    id: UUID
    title: str
    renamed: bool
    turn_count: int
    created_at: datetime
    active_at: datetime
    snippet: Snippet | None = None


def entries_of(enrolment: Enrolment, after: Place | None = None, limit: int | None = None) -> list[Entry]:
    """The latest first, in one query."""
    if after is None:
        return _entries(enrolment, Q(), limit)
    return _entries(enrolment, Q(active_at__lt=after.active_at) | Q(active_at=after.active_at, pk__lt=after.id), limit)


def entry_of(enrolment: Enrolment, conversation_id: UUID) -> Entry | None:
    return next(iter(_entries(enrolment, Q(pk=conversation_id), 1)), None)


def _entries(enrolment: Enrolment, which: Q, limit: int | None) -> list[Entry]:
    # The list is always in sight, also of whoever sits beside the student, so a cry for help is never a title.
    turns = Turn.objects.filter(conversation=OuterRef("pk"), wellbeing=False)
    question = Subquery(turns.order_by(_VAGUENESS, "number").values("message")[:1])
    file = Subquery(turns.order_by(_VAGUENESS, "number", "attachments__place").values("attachments__name")[:1])
    note = Subquery(Handoff.objects.filter(conversation=OuterRef("pk"), wellbeing=False).values("note")[:1])
    rows = enrolment.conversations.filter(which, deleted_at=None).annotate(question=question, file=file, note=note)
    return [
        Entry(
            id=row.pk,
            title=row.title
            or _title_from((row.question in SENT_WITH_A_LONE_FILE and row.file) or row.question or row.note or ""),
            renamed=bool(row.title),
            turn_count=row.turn_count,
            created_at=row.created_at,
            active_at=row.active_at,
        )
        for row in rows.order_by("-active_at", "-pk")[:limit]
    ]


def _title_from(message: str) -> str:
    text = _GREETING.sub("", " ".join(re.sub(r"```\w*", " ", message).split()))
    if len(text) > LONGEST_TITLE:
        text = text[: LONGEST_TITLE - 1].rsplit(" ", 1)[0] + "…"
    return text
