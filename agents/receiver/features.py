"""A message as weighted features that bring out its form ("how do I ...", "my answer") over its subject."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from agents.receiver.lexicon import lexicon, tokens_of
from agents.receiver.topic import is_chatter, split_clauses
from domain.pasted import replace_pasted

_PASTED = "pastedcode"
_SUBJECT = "_"
_TOKENS_READ = 70

Features = dict[str, float]
Item = TypeVar("Item")


def features_of(text: str) -> Features:
    prose = replace_pasted(text, lambda _: f" {_PASTED} ")
    clauses = [tokens for clause in split_clauses(prose) if (tokens := tokens_of(clause))]
    # After "thanks" or "I'm lost", it is the rest of the message that says what is wanted.
    substance = [clause for clause in clauses if not is_chatter(clause)]
    core = _ends(substance or clauses, 6)
    tokens = _ends([token for clause in core for token in clause], _TOKENS_READ)
    everything = _ends(tokens_of(prose), _TOKENS_READ)
    outlines = [_outline(_ends(clause, _TOKENS_READ)) for clause in core]
    lists = (lexicon(name).names_by_position(tokens) for name in ("scaffolding", "intents", "manner"))
    subject_words = sum(not any(names) for names in zip(*lists, strict=True))
    cues = _cues(tokens)
    shape = [
        f"subject words {min(subject_words, 3)}",
        f"length {min(len(tokens).bit_length(), 5)}",
        f"substance {bool(substance)}",
        f"asks {'?' in prose}",
        f"numbers {min(sum(token[0].isdigit() for token in tokens), 2)}",
        f"pasted {_PASTED in tokens}",
    ]
    return {
        **_group("word", tokens, 1.0),
        **_group("pair", map(" ".join, pairwise(["^", *tokens, "$"])), 0.8),
        **_group("letters", (gram for token in tokens for gram in _letter_runs(token)), 1.0),
        **_group("outline", (gram for outline in outlines for gram in _word_runs(outline)), 1.0),
        **_group("aside", everything if len(substance) < len(clauses) else (), 0.4),
        **_group("shape", shape, 0.6),
        **_group("last", _cues(_ends(clauses[-1], _TOKENS_READ)) if clauses else (), 0.5),
        **{f"cue:{cue}": 0.45 for cue in cues},
        **{f"cue:{cue} {bool(subject_words)}": 0.25 for cue in cues},
    }


def _ends(items: Sequence[Item], limit: int) -> list[Item]:
    """People say what they want before or after what they paste."""
    return list(items) if len(items) <= limit else [*items[: limit // 2], *items[-limit // 2 :]]


def _cues(tokens: list[str]) -> list[str]:
    return sorted({mention.name for name in ("intents", "manner") for mention in lexicon(name).mentions(tokens)})


def _outline(tokens: list[str]) -> list[str]:
    """The words with the subject blanked out, as in `^ what is _ $`."""
    outline = ["^"]
    for token, names in zip(tokens, lexicon("scaffolding").names_by_position(tokens), strict=True):
        word = token if names or token == _PASTED else _SUBJECT
        if word != outline[-1]:
            outline.append(word)
    return [*outline, "$"]


def _word_runs(words: list[str]) -> list[str]:
    return [" ".join(words[start : start + size]) for size in (2, 3, 4) for start in range(len(words) - size + 1)]


def _letter_runs(token: str) -> list[str]:
    """These survive a typo and join the forms of a verb."""
    padded = f"<{token[:16]}>"
    return [padded[start : start + 4] for start in range(len(padded) - 3)]


def _group(kind: str, values: Iterable[str], weight: float) -> Features:
    """Features that share `weight`, so that a long message speaks no louder than a short one."""
    names = dict.fromkeys([f"{kind}:{value}" for value in values])
    return dict.fromkeys(names, weight / math.sqrt(len(names) or 1))
