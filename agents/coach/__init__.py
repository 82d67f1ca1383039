"""The coach words practice, with no model: questions, hints, feedback and progress."""

from agents.coach.asking import card_of, clue_for, how_to_answer, next_hint, question_text
from agents.coach.feedback import briefly, mastery_line, verdict_on
from agents.coach.listening import Saying, asks_about_mastery, claims_to_answer, part_meant, saying_in, subject_of
from agents.coach.voice import Voice

__all__ = [
    "Saying",
    "Voice",
    "asks_about_mastery",
    "briefly",
    "card_of",
    "claims_to_answer",
    "clue_for",
    "how_to_answer",
    "mastery_line",
    "next_hint",
    "part_meant",
    "question_text",
    "saying_in",
    "subject_of",
    "verdict_on",
]
