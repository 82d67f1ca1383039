"""Normalising what people type, so that rules can match it."""

import re
import unicodedata

_COMBINING_MARKS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = str.maketrans("", "", "'’‘´ʼ")


def fold(text: str) -> str:
    """Lower case without accents, apostrophes or repeated spaces: "Don’t  SÉ" gives "dont se"."""
    if text.isascii():  # several times as fast
        return " ".join(text.replace("'", "").lower().split())
    decomposed = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold())
    return " ".join(_COMBINING_MARKS.sub("", decomposed).split())


def words(text: str) -> list[str]:
    """The folded words of a text."""
    return re.findall(r"\w+", fold(text))
