from orchestrator.models.attachments import Attachment
from orchestrator.models.conversations import Conversation
from orchestrator.models.handoffs import Handoff, TeacherReply
from orchestrator.models.jobs import Job, PluginSwitch
from orchestrator.models.outbox import OutboxItem
from orchestrator.models.runs import Run
from orchestrator.models.turns import EXPLAINS, Outcome, Turn, TurnEvent

__all__ = [
    "EXPLAINS",
    "Attachment",
    "Conversation",
    "Handoff",
    "Job",
    "OutboxItem",
    "Outcome",
    "PluginSwitch",
    "Run",
    "TeacherReply",
    "Turn",
    "TurnEvent",
]
