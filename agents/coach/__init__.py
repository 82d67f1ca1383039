"""The coach words practice, with no model: questions, hints, feedback and progress."""

from agents.coach.asking import card_of, clue_for, general_hint, how_to_answer, question_text
from agents.coach.feedback import briefly, mastery_line, verdict_on
from agents.coach.listening import Saying, asks_about_mastery, part_meant, saying_in, subject_of
from agents.coach.voice import Voice

__all__ = [
    "Saying",
    "Voice",
    "asks_about_mastery",
    "briefly",
    "card_of",
    "clue_for",
    "general_hint",
    "how_to_answer",
    "mastery_line",
    "part_meant",
    "question_text",
    "saying_in",
    "subject_of",
    "verdict_on",
]
