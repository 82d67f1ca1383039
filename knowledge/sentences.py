"""Where English and Spanish sentences end."""

import re

_CLOSERS = "\"'”’»)]"
_OPENERS = "\"'“‘«([¿¡`"
_ABBREVIATION = re.compile(
    r"(?:[^\W\d]\.)+|(?:mrs?|ms|dra?|prof|sra?|st|jr|vs|fig|eq|no|pp|vol|inc|ej|pág|núm|aprox|ee|uu|cf|al)\.", re.I
)


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "?", "!", "…"))


def sentences(text: str) -> list[str]:
    found: list[list[str]] = []
    for word in text.split():
        if not found or _is_boundary(found[-1], word):
            found.append([])
        found[-1].append(word)
    return [" ".join(words) for words in found]


def _is_boundary(before: list[str], word: str) -> bool:
    last = before[-1]
    if not ends_sentence(last) or word.lstrip(_OPENERS)[:1].islower():
        return False
    is_item_number = len(before) == 1 and last[:-1].isdigit()
    return not is_item_number and not _ABBREVIATION.fullmatch(last.lstrip(_OPENERS))
