"""The planning agent orders the candidates into a path, and says why."""

from agents.planner.reasons import path_reason, step_reason

__all__ = ["path_reason", "step_reason"]
