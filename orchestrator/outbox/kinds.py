"""Who sends each kind. A sender returns once it is through, well within a lease, or raises one of `errors`."""

from collections.abc import Callable

from orchestrator.handoffs.notifying import notify_student
from orchestrator.models.outbox import OutboxItem
from orchestrator.notices.emails import send_email
from orchestrator.notices.webhooks import post_event

SENDERS: dict[str, Callable[[OutboxItem], None]] = {
    OutboxItem.Kind.REPLY_NOTIFICATION: notify_student,
    OutboxItem.Kind.STAFF_EMAIL: send_email,
    OutboxItem.Kind.WEBHOOK: post_event,
}
