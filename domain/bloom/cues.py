"""Telling the level from the wording, in English and Spanish."""

import re
import tomllib
from pathlib import Path

from domain.bloom.levels import Bloom
from domain.text import fold

_CUES = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
_CALCULATION = re.compile(r"\d[ %)]{0,2} ?[=×÷*/+] ?[$€(]{0,2}\d|```")
_OPENING = 600  # characters; what follows is usually pasted
_HEADING_WEIGHT = 1.5
_PLAIN_PROSE = 1.2  # how much evidence another level needs to beat an explanation


def _patterns(table: str) -> dict[Bloom, re.Pattern[str]]:
    return {
        Bloom[name.upper()]: re.compile(rf"\b(?:{'|'.join(cue.strip() for cue in cues.split(','))})\b")
        for name, cues in _CUES[table].items()
    }


_REQUEST, _PASSAGE = _patterns("request"), _patterns("passage")


def level_of_request(text: str) -> Bloom:
    """Of a question or a learning objective. The first cue governs the rest, and a longer cue a shorter one."""
    plain = " ".join(fold(text[:_OPENING]).split())
    found = [(match.start(), -match.end(), level) for level, cue in _REQUEST.items() if (match := cue.search(plain))]
    if not found:
        return Bloom.APPLY if _CALCULATION.search(plain) else Bloom.UNDERSTAND
    first = min(found)[2]
    # "What is the difference between…" and "name and compare…" only open like a request for a fact.
    return max(level for *_, level in found) if first is Bloom.REMEMBER else first


def level_of_passage(text: str, heading: str = "") -> Bloom:
    """A definition supports remembering, a worked example applying, a comparison analysing, and so on."""
    body, title = fold(text), fold(heading)
    evidence = {
        level: len(set(cue.findall(body))) + _HEADING_WEIGHT * bool(cue.search(title))
        for level, cue in _PASSAGE.items()
    }
    evidence[Bloom.APPLY] += 2 * bool(_CALCULATION.search(text))
    evidence[Bloom.UNDERSTAND] += _PLAIN_PROSE
    evidence[Bloom.REMEMBER] *= 2 if len(text) < 300 else 1  # a long passage goes on to explain its definition
    return max(evidence, key=lambda level: (evidence[level], -level))
