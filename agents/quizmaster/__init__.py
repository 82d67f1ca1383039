"""The quizmaster writes practice questions: by code from definitions, and with a chat model from passages."""

from agents.quizmaster.by_code import from_definition
from agents.quizmaster.by_model import passage_writer

__all__ = ["from_definition", "passage_writer"]
