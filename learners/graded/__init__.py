"""A course's assignments and quizzes, and recognising a message that asks for one of them."""

from learners.graded.storing import Work, store_work

__all__ = ["Work", "store_work"]
