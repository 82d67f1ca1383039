"""Practice questions, and how code reads and marks the answers to them."""

from domain.exercises.exercise import Answer, Exercise, Kind, Marking, Option, Response, choice, matching, true_false
from domain.exercises.marking import mark, right_answer
from domain.exercises.reading import read_response

__all__ = [
    "Answer",
    "Exercise",
    "Kind",
    "Marking",
    "Option",
    "Response",
    "choice",
    "mark",
    "matching",
    "read_response",
    "right_answer",
    "true_false",
]
