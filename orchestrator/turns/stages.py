"""What a student is told that the tutor is doing."""

from orchestrator.models.turns import Stage
from orchestrator.tutor.teaching import AGENTS

STAGE_OF_NODE = {
    "read_attachments": Stage.READING,
    "search": Stage.SEARCHING,
    **dict.fromkeys(("read_records", "read_progress", "deadlines"), Stage.MOODLE),
    **dict.fromkeys(("choose_calls", "consult", "calculate", "run_program"), Stage.TOOLS),
    **dict.fromkeys(AGENTS, Stage.WRITING),
    "review": Stage.REVIEWING,
}
