"""Practice: which question a student gets, its state, and what follows from their answer."""

from learners.practice.closing import close, note_help, record_answer
from learners.practice.concealing import gives_away, holds_key
from learners.practice.detours import concept_to_return_to, prerequisite_to_review, weakest_prerequisite
from learners.practice.outlook import Outlook
from learners.practice.posing import next_item, pose
from learners.practice.progress import Progress, progress_of

__all__ = [
    "Outlook",
    "Progress",
    "close",
    "concept_to_return_to",
    "gives_away",
    "holds_key",
    "next_item",
    "note_help",
    "pose",
    "prerequisite_to_review",
    "progress_of",
    "record_answer",
    "weakest_prerequisite",
]
