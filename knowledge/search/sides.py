"""The two things that a question compares."""

import re

from domain.text import fold

_LONGEST = 200  # characters; a longer question asks more than a comparison
_SIDE = r"((?:[\w-]+ ){0,5}?[\w-]+)"
_END = r"(?: ?[?.,!]|$)"
_COMPARISONS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:between|entre|compare|compara|comparar) {_SIDE} (?:and|with|to|y|e|con) {_SIDE}{_END}",
        rf"\b(?:how (?:does|do|is|are)|en que se diferencian?) {_SIDE} (?:differ(?:ent)? from|del?) {_SIDE}{_END}",
        rf"(?:^|[¿,] ?){_SIDE} (?:vs\.?|versus|frente a) {_SIDE}{_END}",
    )
]
_ARTICLE = re.compile(r"^(?:an?|the|el|la|los|las|una?) ")


def sides_of(text: str) -> list[str]:
    plain = fold(text) if len(text) <= _LONGEST else ""
    found = next(filter(None, (pattern.search(plain) for pattern in _COMPARISONS)), None)
    return [_ARTICLE.sub("", side) for side in found.groups()] if found else []


def completions(side: str, other: str) -> list[str]:
    """The ways to read a side that may share words with the other, as "fixed" does in "fixed and variable costs"."""
    own, theirs = side.split(), other.split()
    if theirs[-1] in own or (theirs[0] in own and own[0] == theirs[0]):
        return [side]
    before = [" ".join([*theirs[:count], side]) for count in range(len(theirs) - 1, 0, -1)]
    return [f"{side} {theirs[-1]}", *before, side] if len(theirs) > 1 else [side]
