"""The guide talks about a student's path, with no model: it hears requests, lists steps and explains changes."""

from agents.guide.listening import Request, asks_why, read_request
from agents.guide.subjects import Role, Subject, coursework_in
from agents.guide.writing import (
    Changes,
    Line,
    Remarks,
    nothing_new,
    offered,
    path_reply,
    step_name,
    why_it_changed,
    why_this_path,
)

__all__ = [
    "Changes",
    "Line",
    "Remarks",
    "Request",
    "Role",
    "Subject",
    "asks_why",
    "coursework_in",
    "nothing_new",
    "offered",
    "path_reply",
    "read_request",
    "step_name",
    "why_it_changed",
    "why_this_path",
]
