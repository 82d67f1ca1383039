"""Measuring learning paths on simulated students, of whom nothing is stored."""

from orchestrator.path_evaluation.comparing import NothingToPlan, Report, evaluate_paths
from orchestrator.path_evaluation.table import as_text

__all__ = ["NothingToPlan", "Report", "as_text", "evaluate_paths"]
