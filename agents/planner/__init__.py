"""The planning agent orders the candidates into a path, and says why."""

from agents.planner.explaining import explain
from agents.planner.ordering import Proposal, Revised, numbered, order_of, planning_prompt, revising_prompt
from agents.planner.reasons import Detour, after_a_mistake, path_reason, step_reason

__all__ = [
    "Detour",
    "Proposal",
    "Revised",
    "after_a_mistake",
    "explain",
    "numbered",
    "order_of",
    "path_reason",
    "planning_prompt",
    "revising_prompt",
    "step_reason",
]
