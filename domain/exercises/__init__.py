"""Practice questions, and how code reads and marks the answers to them."""

from domain.exercises.exercise import Answer, Exercise, Kind, Marking, Option, Response, choice, matching, true_false
from domain.exercises.marking import is_foreseen, mark, right_answer
from domain.exercises.reading import is_statement, read_late_response, read_response
from domain.exercises.short_answers import may_be_right

__all__ = [
    "Answer",
    "Exercise",
    "Kind",
    "Marking",
    "Option",
    "Response",
    "choice",
    "is_foreseen",
    "is_statement",
    "mark",
    "matching",
    "may_be_right",
    "read_late_response",
    "read_response",
    "right_answer",
    "true_false",
]
