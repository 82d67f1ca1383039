"""The reflection agent turns the faults that code measures into revisions. Only the planner reads them."""

from agents.reflector.reviewing import Review, findings, reviewing_prompt, revisions_in

__all__ = ["Review", "findings", "reviewing_prompt", "revisions_in"]
