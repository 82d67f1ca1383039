"""Moodle's quiz results as evidence of mastery, and the map from their questions to concepts."""

from learners.quiz_results.keeping import Keeper, forget_quiz_results
from learners.quiz_results.mapping import correct_question, map_questions, restore_question
from learners.quiz_results.through_core import read_through_core
from learners.quiz_results.through_plugin import read_through_plugin

__all__ = [
    "Keeper",
    "correct_question",
    "forget_quiz_results",
    "map_questions",
    "read_through_core",
    "read_through_plugin",
    "restore_question",
]
