"""Synthesis, in code: joins the agents' drafts into one answer of the right depth, and cites what it drew on."""

from agents.synthesis.citing import cite
from agents.synthesis.claims import Claim, check_claims
from agents.synthesis.joining import Draft, fit_depth, join, words_for

__all__ = ["Claim", "Draft", "check_claims", "cite", "fit_depth", "join", "words_for"]
