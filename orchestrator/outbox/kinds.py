"""Who sends each kind. A sender returns once it is through, well within a lease, or raises one of `errors`."""

from collections.abc import Callable

from orchestrator.handoffs.notifying import notify_student
from orchestrator.models.outbox import OutboxItem

SENDERS: dict[str, Callable[[OutboxItem], None]] = {OutboxItem.Kind.REPLY_NOTIFICATION: notify_student}
