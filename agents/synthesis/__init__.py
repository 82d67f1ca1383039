"""Synthesis, in code: joins the agents' drafts into one answer of the right depth, and cites each claim."""

from agents.synthesis.citing import Bibliography, without_markers
from agents.synthesis.claims import Claim, ClaimChecker, check_claims
from agents.synthesis.joining import Draft, fit_depth, join, repeat_remark, repeats, without_repeat_remark, words_for
from agents.synthesis.references import Stylist

__all__ = [
    "Bibliography",
    "Claim",
    "ClaimChecker",
    "Draft",
    "Stylist",
    "check_claims",
    "fit_depth",
    "join",
    "repeat_remark",
    "repeats",
    "without_markers",
    "without_repeat_remark",
    "words_for",
]
