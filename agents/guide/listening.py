"""What a typed message about a path asks for."""

import re
from dataclasses import dataclass

from agents.guide.durations import minutes_available
from agents.guide.subjects import Subject, subjects_in
from agents.guide.words import pattern
from domain.text import fold

_LONGEST_REQUEST = 1000  # characters; the rest is pasted
_WORDS_OF_A_BARE_REQUEST = 20  # a longer text with no "I" in it is a problem from the material


@dataclass(frozen=True)
class Request:
    subjects: tuple[Subject, ...] = ()
    minutes: int | None = None
    is_firm: bool = False  # it is plainly about their own studying
    is_personal: bool = False
    afresh: bool = False
    is_broad: bool = False  # it speaks of the course as a whole


def read_request(message: str) -> Request:
    message = message[:_LONGEST_REQUEST]
    plain = _plain(message)
    is_firm = _says("firm", plain)
    is_a_problem = len(plain.split()) > _WORDS_OF_A_BARE_REQUEST and not (is_firm or _says("oneself", plain))
    return Request(
        subjects=tuple(subjects_in(message)),
        minutes=None if is_a_problem else minutes_available(fold(message)),
        is_firm=is_firm,
        is_personal=_says("oneself", plain) or (_says("personal", plain) and not is_a_problem),
        afresh=_says("afresh", plain),
        is_broad=_says("broad", plain),
    )


def asks_why(message: str) -> bool:
    """About their path, as against a path or a plan in the material."""
    plain = _plain(message[:_LONGEST_REQUEST])
    return len(plain.split()) <= _WORDS_OF_A_BARE_REQUEST and _says("why", plain) and _says("their_path", plain)


def _plain(message: str) -> str:
    return " ".join(re.findall(r"\w+", fold(message)))


def _says(name: str, plain: str) -> bool:
    return bool(pattern(name).search(plain))
