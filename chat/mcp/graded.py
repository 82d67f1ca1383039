from chat.mcp.caller import Caller
from chat.mcp.searching import meaning_of
from domain.scaffolding import HelpLevel
from learners.graded import Asking, recognise


def help_allowed(caller: Caller, text: str) -> HelpLevel:
    """What the chat would allow if this text were a message."""
    if not caller.guarded:
        return HelpLevel.FULL
    embedding = meaning_of(caller, text)
    match = recognise(caller.enrolment, Asking(text, embedding.vector, embedding.model))
    return match.help_level if match else HelpLevel.FULL
