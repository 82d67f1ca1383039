"""The named phrase lists of `en.toml` and `es.toml`, merged, because students mix languages.

A list holds one phrase a line, over words as `clauses.py` spells them:

    (a|b)     either
    [a|b]     either or nothing
    [a|b]+    up to three of them, or nothing
    word*     any ending
    _         any one word
    {name}    any phrase of that list
    ^ $       the start and the end of the clause
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from domain.vocabulary import Language

_TOKEN = re.compile(r"\{\w+\}|[\w*]+|\]\+|\S")
_SYMBOLS = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "]+": "){0,3}", "|": "|", "_": r"\w+ ", "^": "^", "$": "$"}


@cache
def language_files() -> list[dict[str, Any]]:
    folder = Path(__file__).parent
    return [tomllib.loads((folder / f"{language}.toml").read_text(encoding="utf-8")) for language in Language]


@cache
def phrase(notation: str) -> re.Pattern[str]:
    """Matches whole words in a text where a space follows every word."""
    return re.compile(rf"(?<!\w){_as_regex(notation)}")


def _as_regex(notation: str) -> str:
    return f"(?:{''.join(map(_token_as_regex, _TOKEN.findall(notation)))})"


def _token_as_regex(token: str) -> str:
    if token.startswith("{"):
        return _list_as_regex(token.strip("{}"))
    return _SYMBOLS.get(token) or token.replace("*", r"\w*") + " "


@cache
def _list_as_regex(name: str) -> str:
    lists = [file["phrases"][name] for file in language_files() if name in file["phrases"]]
    if not lists:
        raise KeyError(f"No phrase list is called {name!r}.")
    return _as_regex("|".join(line for lines in lists for line in lines.splitlines() if line.strip()))
