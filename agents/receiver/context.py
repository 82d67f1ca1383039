"""What else to search for when the material does not cover a message as it stands."""

import re

from agents.receiver.lexicon import lexicon, tokens_of

_ERROR_NAME = re.compile(r"\b[A-Z]\w{1,40}(?:Error|Exception)\b")
_STEM = 5  # letters; enough to match most inflections in both languages
# A topic this small a part of its message may be lost among the student's thanks, complaints or worries.
_BURIED_SHARE = 1 / 3


def narrower_queries(text: str, topic: str) -> list[str]:
    is_buried = 0 < len(topic.split()) <= len(text.split()) * _BURIED_SHARE
    return [*([topic] if is_buried else []), *_ERROR_NAME.findall(text)[-1:]]


def carries_on(text: str, earlier: str) -> bool:
    """Whether a message stays within the `earlier` exchange: "why two people?", but not "what is photosynthesis?"."""
    tokens = tokens_of(text)
    lists = lexicon("scaffolding").names_by_position(tokens)
    named = {token[:_STEM] for token, names in zip(tokens, lists, strict=True) if token.isalpha() and not names}
    new = named - {token[:_STEM] for token in tokens_of(earlier)}
    if not new:
        return True
    asks_for_definition = any("defining" in names for names in lists)
    is_anchored = new != named or any("pointer" in names for names in lists)
    return len(new) == 1 and is_anchored and not asks_for_definition
