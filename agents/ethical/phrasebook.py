"""Named lists of phrases, kept as TOML files in `phrasebooks/`.

A phrase is a regular expression over whole words in lower case, without accents or apostrophes. A sentence ends
in ` .` and other punctuation is gone, so "Don't, Mamá!" reads `dont mama .`. In a phrase, `<name>` stands for any
entry of that list under `[terms]`, and `~` for up to three words of the same sentence.

Phrases under `[harmless]` are blanked out before those under `[signs]` are looked for.
"""

import re
import tomllib
from pathlib import Path

from domain.text import fold

FOLDER = Path(__file__).parent / "phrasebooks"

_TOKEN = re.compile(r"[^\W_]+|%|(?<=\d)/(?=\d)")
_SENTENCE_END = re.compile(r"[.!?;](?!\w)")
_STRETCHED_LETTER = re.compile(r"([a-z])\1\1+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
_TERM = re.compile(r"<(\w+)>")


def plain(text: str) -> str:
    """The text as phrases see it, with a space on both sides of every word."""
    folded = _STRETCHED_LETTER.sub(r"\1", fold(_INVISIBLE.sub("", text)))
    sentences = (" ".join(_TOKEN.findall(sentence)) for sentence in _SENTENCE_END.split(folded))
    return f" {' . '.join(filter(None, sentences))} . "


class Phrasebook:
    def __init__(self, name: str) -> None:
        book = _read(name)
        self._terms = _read("shared")["terms"] | book.get("terms", {})
        self._harmless = self._compile([phrase for phrases in book["harmless"].values() for phrase in phrases])
        self._signs = {sign: self._compile(phrases) for sign, phrases in book["signs"].items()}

    def signs_in(self, plain_text: str) -> list[str]:
        """The names of the signs that a `plain` text shows, in the file's order."""
        suspected = [sign for sign, pattern in self._signs.items() if pattern.search(plain_text)]
        if not suspected:
            return []
        rest = self._harmless.sub(" _", plain_text)
        return [sign for sign in suspected if self._signs[sign].search(rest)]

    def _compile(self, phrases: list[str]) -> re.Pattern[str]:
        # Starting on a literal space lets the engine skip from word to word.
        return re.compile(f" {self._any_of(phrases)}(?= )")

    def _any_of(self, phrases: list[str]) -> str:
        joined = "|".join(phrases).replace(" ~ ", r" (?:\w+ ){0,3}")
        return "(?:" + _TERM.sub(lambda term: self._any_of(self._terms[term[1]]), joined) + ")"


def _read(name: str) -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
