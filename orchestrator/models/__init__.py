from orchestrator.models.attachments import Attachment
from orchestrator.models.conversations import Conversation
from orchestrator.models.corrections import Correction
from orchestrator.models.emails import EmailChoice, StaffEmail
from orchestrator.models.handoffs import Handoff, TeacherReply
from orchestrator.models.jobs import Job, PluginSwitch
from orchestrator.models.outbox import OutboxItem
from orchestrator.models.runs import Run
from orchestrator.models.terms import Inheritance, Term, WaitingChoice
from orchestrator.models.tool_uses import ToolUse
from orchestrator.models.turns import EXPLAINS, Complaint, Outcome, Turn, TurnEvent
from orchestrator.models.webhooks import Webhook, WebhookDelivery

__all__ = [
    "EXPLAINS",
    "Attachment",
    "Complaint",
    "Conversation",
    "Correction",
    "EmailChoice",
    "Handoff",
    "Inheritance",
    "Job",
    "OutboxItem",
    "Outcome",
    "PluginSwitch",
    "Run",
    "StaffEmail",
    "TeacherReply",
    "Term",
    "ToolUse",
    "Turn",
    "TurnEvent",
    "WaitingChoice",
    "Webhook",
    "WebhookDelivery",
]
