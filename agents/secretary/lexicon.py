"""The patterns of `words.toml`, and a message in the form that they are matched against."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from domain.pasted import QUOTATION, replace_pasted
from domain.text import words

NOT_THEIRS = "quoted"  # stands for code and quotations
# A student speaks at the start and the end of a long message. The middle is pasted work.
_EDGE = 600


@cache
def entries() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))


def named(name: str) -> re.Pattern[str]:
    return pattern(entries()["words"][name])


@cache
def pattern(lines: str) -> re.Pattern[str]:
    """Matches whole words of a `plain` text."""
    return re.compile(rf"\b{_expand(lines)}\b")


def own_words(message: str) -> str:
    if len(message) > 2 * _EDGE:
        message = f"{message[:_EDGE]} {NOT_THEIRS} {message[-_EDGE:]}"
    return QUOTATION.sub(f" {NOT_THEIRS} ", replace_pasted(message, lambda _: f" {NOT_THEIRS} "))


def plain(text: str) -> str:
    return " ".join(words(text))


def is_filler(text: str) -> bool:
    return all(named("filler").fullmatch(word) for word in text.split())


def _expand(lines: str) -> str:
    either = "|".join(line for line in lines.splitlines() if line)
    return "(?:" + re.sub(r"\{([a-z]+)\}", lambda part: _expand(entries()["parts"][part[1]]), either) + ")"
