"""A message without what it says about the student or the tutoring, which would only mislead a search."""

import re

from agents.secretary.lexicon import is_filler, named, plain
from agents.secretary.listening import lasting_facts
from agents.secretary.wishes import hear_wishes, without_wishes

_LONGEST = 600  # characters; in a longer message an aside weighs little
_PIECE = re.compile(r"(?<=[.,;:!?\n])\s+")


def without_asides(message: str) -> str:
    """So "I'm a nurse. Explain overhead in simple terms" is searched as "Explain overhead"."""
    if len(message) > _LONGEST:
        return message
    rest = message
    for fact in lasting_facts(message):
        rest = rest.replace(fact.text, "")
    pieces = [without_wishes(piece) for piece in _PIECE.split(rest) if not _is_aside(piece)]
    rest = " ".join(pieces).lstrip(" .,;:!")
    return rest if plain(rest) and plain(rest) != plain(message) else message


def _is_aside(piece: str) -> bool:
    text = plain(piece)
    marks_time = any(
        named(name).search(text) and is_filler(named(name).sub("", text)) for name in ("looking_back", "henceforth")
    )
    return marks_time or hear_wishes(piece).is_all_it_says
