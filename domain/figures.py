"""The numbers in a text by their value, so that 12,000, 12.000, 12k and "doce mil" are one figure."""

import re

from domain.claims.numbers import NUMERAL, number_at
from domain.text import fold

Figure = frozenset[float]  # its readings: 1.250 has two, and 0.05 may stand for 5%

COMMONPLACE_UP_TO = 12

_TOKEN = re.compile(rf"{NUMERAL}|[^\W\d_]+|[,;.]")
_THOUSANDS = re.compile(r"(?<=\d) ?k\b")


def figures_in(text: str) -> set[Figure]:
    tokens = _TOKEN.findall(_THOUSANDS.sub(" thousand", fold(text)))
    figures, place = set(), 0
    while place < len(tokens):
        amount, end = number_at(tokens, place) or (None, place)
        if amount:
            sizes = {abs(reading) for reading in amount.readings}
            figures.add(frozenset(round(size, 6) for size in sizes | {size * 100 for size in sizes if size < 1}))
        place = max(end, place + 1)
    return figures


def is_commonplace(figure: Figure) -> bool:
    """Two texts share these by chance."""
    return all(value == 100 or (value.is_integer() and value <= COMMONPLACE_UP_TO) for value in figure)
