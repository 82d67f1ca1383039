"""Noticing that a student, or somebody they know, may be in danger. It needs no model and no database."""

from agents.ethical.phrasebook import Phrasebook, plain

_SELF_HARM = Phrasebook("self_harm")


def signs_of_self_harm(message: str) -> bool:
    """Errs towards yes: an exaggeration such as "I want to die" counts, since it cannot be told from the real thing."""
    return bool(_SELF_HARM.signs_in(plain(message)))
