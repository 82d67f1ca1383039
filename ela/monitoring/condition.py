"""What readiness and the metrics both rest on."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from redis import RedisError

from ela.monitoring import presence, progress
from orchestrator.tasks import CHAT_QUEUE, SYNC_QUEUE


@dataclass
class Condition:
    reachable: dict[str, bool] = field(default_factory=dict)
    stalled: dict[str, bool] = field(default_factory=dict)  # by queue
    processes: Counter[str] | None = None  # by role, where Redis tells

    @property
    def fault(self) -> str:
        """Why a student's message would go unanswered. Background work has no part in that."""
        for service, answers in self.reachable.items():
            if not answers:
                return f"the {service} is unreachable"
        if self.processes is not None and not self.processes[CHAT_QUEUE]:
            return "no chat worker is running"
        return "turns are waiting and none is being answered" if self.stalled[CHAT_QUEUE] else ""


def current_condition() -> Condition:
    condition = Condition()
    with suppress(DatabaseError, InterfaceError):
        condition.stalled = {CHAT_QUEUE: progress.turns_are_stalled(), SYNC_QUEUE: progress.background_is_stalled()}
    condition.reachable["database"] = bool(condition.stalled)
    if settings.REDIS_URL:
        with suppress(RedisError):
            condition.processes = presence.count_by_role()
        condition.reachable["broker"] = condition.processes is not None
    return condition
