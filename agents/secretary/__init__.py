"""The secretary hears what students say about themselves and words the notes kept of it. No model is asked."""

from agents.secretary.asides import without_asides
from agents.secretary.listening import (
    Fact,
    LookBack,
    asks_to_forget,
    is_private,
    lasting_facts,
    looks_back,
    only_states,
)
from agents.secretary.wishes import Wishes, hear_wishes
from agents.secretary.writing import Memory, about_notes, confirmation, for_model, for_student, recap, record_lines

__all__ = [
    "Fact",
    "LookBack",
    "Memory",
    "Wishes",
    "about_notes",
    "asks_to_forget",
    "confirmation",
    "for_model",
    "for_student",
    "hear_wishes",
    "is_private",
    "lasting_facts",
    "looks_back",
    "only_states",
    "recap",
    "record_lines",
    "without_asides",
]
