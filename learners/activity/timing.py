"""How long a student stayed, from the moments at which they clicked. Free of Django."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Literal

IDLE_CUT_OFF = timedelta(minutes=30)

VIEW, FORUM, OTHER, COMPLETED = "view", "forum", "other", "completed"
_WITHIN_A_SECOND = {OTHER: 0, FORUM: 1, VIEW: 2}  # Moodle's log has whole seconds; the page that stays open is last

Target = tuple[Literal["module", "document"], int]


@dataclass(frozen=True)
class Event:
    kind: str
    at: datetime
    module_id: int | None = None
    document_id: int | None = None

    @property
    def target(self) -> Target | None:
        return target_named(self.module_id, self.document_id)


def target_named(module_id: int | None, document_id: int | None) -> Target | None:
    if module_id is not None:
        return "module", module_id
    return None if document_id is None else ("document", document_id)


@dataclass
class TimeSpent:
    minutes: dict[Target, float] = field(default_factory=lambda: defaultdict(float))  # in the timed views
    timed_views: Counter[Target] = field(default_factory=Counter)
    last_views: Counter[Target] = field(
        default_factory=Counter
    )  # that ended a session, so that their length is unknown
    forum_minutes: float = 0


def time_spent(events: Iterable[Event]) -> TimeSpent:
    """A click lasts until the next, unless that comes after the idle cut-off.

    A completion is not a click: Moodle notes one at the moment of a view, or when a teacher grades.
    """
    clicks = sorted(
        {event for event in events if event.kind != COMPLETED},
        key=lambda event: (event.at, _WITHIN_A_SECOND[event.kind], event.module_id or 0, event.document_id or 0),
    )
    spent = TimeSpent()
    for click, following in zip_longest(clicks, clicks[1:]):
        is_timed = following is not None and following.at - click.at <= IDLE_CUT_OFF
        minutes = (following.at - click.at) / timedelta(minutes=1) if is_timed else 0
        if click.kind == FORUM:
            spent.forum_minutes += minutes
        elif click.kind == VIEW and (target := click.target):
            spent.minutes[target] += minutes
            (spent.timed_views if is_timed else spent.last_views)[target] += 1
    return spent
