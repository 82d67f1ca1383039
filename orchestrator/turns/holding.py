"""Keeping turns that run at the same time inside the spending caps.

A turn's cost is known only when it ends. So under a cap it first holds the most that it is likely to cost, and the
hold counts as spent until the transaction that charges the turn.
"""

import time
from collections.abc import Callable
from decimal import Decimal
from enum import Enum, auto
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Course, Site
from courses.spending import Budget, budgets_now, dearest
from inference.errors import ModelUnavailable
from inference.models import chat_model
from orchestrator.models import Turn
from storage import writing
from storage.connections import release_connection
from storage.leases import Status
from storage.prepared import prepared

CALLS_HELD = 4  # each with a full context window
WAIT_SECONDS = 15
POLL_SECONDS = 0.25


class _Room(Enum):
    TAKEN = auto()
    HELD_BY_OTHERS = auto()
    NONE = auto()


def may_spend(turn: Turn, heartbeat: Callable[[], None]) -> bool:
    """Holds are far larger than most turns' costs, so a turn that only they keep out waits for them to end."""
    course = turn.enrolment.course
    if turn.wellbeing or (course.monthly_cap is None and course.site.monthly_cap is None):
        return True
    try:
        prompt_tokens = chat_model("pedagogical").prompt_budget
    except ModelUnavailable:
        return True
    hold = CALLS_HELD * dearest(prompt_tokens, prompt_tokens // 3)
    deadline = time.monotonic() + WAIT_SECONDS
    while (room := _hold(turn, course, hold)) is _Room.HELD_BY_OTHERS and time.monotonic() < deadline:
        heartbeat()
        release_connection()
        time.sleep(POLL_SECONDS)
    return room is _Room.TAKEN


@transaction.atomic
def _hold(turn: Turn, course: Course, hold: Decimal) -> _Room:
    _lock_site(course.site_id)
    # Holds are read before charges, so a turn that ends in between counts twice rather than not at all.
    holders = [course_id for pk, course_id, site_id in _holders() if site_id == course.site_id and pk != turn.pk]
    room = _room_in(budgets_now(course), hold * holders.count(course.pk), hold * len(holders))
    if turn.holds_budget != (room is _Room.TAKEN):
        turn.holds_budget = room is _Room.TAKEN
        writing.update(Turn, {"id": turn.pk, "attempt": turn.attempt}, holds_budget=turn.holds_budget)
    return room


def _room_in(budgets: list[Budget], held_in_course: Decimal, held_in_site: Decimal) -> _Room:
    if any(budget.is_used_up for budget in budgets):
        return _Room.NONE
    if any(budget.spent + (held_in_site if budget.is_sites else held_in_course) >= budget.cap for budget in budgets):
        return _Room.HELD_BY_OTHERS
    return _Room.TAKEN


@prepared
def _lock_site(site_id: int) -> QuerySet[Site, tuple[int]]:
    return Site.objects.select_for_update(no_key=True).filter(pk=site_id).values_list("pk")


@prepared
def _holders() -> QuerySet[Turn, tuple[UUID, int, int]]:
    """Of every site, so that the database starts from its small index of open turns."""
    running = Turn.objects.filter(due_at__isnull=False, status=Status.RUNNING, holds_budget=True)
    return running.values_list("pk", "enrolment__course", "enrolment__course__site")
