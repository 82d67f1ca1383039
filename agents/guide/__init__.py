"""The guide talks about a student's path, with no model: it hears requests, lists steps and explains changes."""

from agents.guide.listening import Request, read_request
from agents.guide.writing import Changes, Line, nothing_new, offered, path_reply, step_name, why_it_changed

__all__ = [
    "Changes",
    "Line",
    "Request",
    "nothing_new",
    "offered",
    "path_reply",
    "read_request",
    "step_name",
    "why_it_changed",
]
