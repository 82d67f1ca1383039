"""Measuring the tutor on one course: how well it finds the material, and how well it answers from it."""

from orchestrator.evaluation.flow import evaluate_answers, evaluate_retrieval
from orchestrator.evaluation.question_file import read_questions
from orchestrator.evaluation.report import EvaluationFailed, Report
from orchestrator.evaluation.request import Origin, Progress, Request

__all__ = [
    "EvaluationFailed",
    "Origin",
    "Progress",
    "Report",
    "Request",
    "evaluate_answers",
    "evaluate_retrieval",
    "read_questions",
]
