"""The guide's vocabulary, from `words.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))

LISTS = {name: frozenset(words.split()) for name, words in _WORDS["lists"].items()}


def either(name: str) -> str:
    return "|".join(_WORDS["patterns"][name].strip().splitlines())


@cache
def pattern(name: str, ending: str = r"\b") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{either(name)}){ending}")
