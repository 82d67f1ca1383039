"""The examiner tests the tutor, not the student: it writes questions on passages, and judges the tutor's answers."""

from agents.examiner.by_code import PhraseCounts, questions_by_code
from agents.examiner.judging import Judgement, judge
from agents.examiner.writing import QUESTIONS_PER_PASSAGE, Excerpt, WrittenQuestion, questions_by_model

__all__ = [
    "QUESTIONS_PER_PASSAGE",
    "Excerpt",
    "Judgement",
    "PhraseCounts",
    "WrittenQuestion",
    "judge",
    "questions_by_code",
    "questions_by_model",
]
