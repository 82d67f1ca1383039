"""Pieces of the prompt or of the model's protocol that ended up in a reply."""

import re

from agents.ethical.phrasebook import plain
from domain.prose import sentences

SHORTEST_RULE = 5  # words; a shorter sentence could be anybody's
COPIED_SHARE = 0.7  # of a rule's runs of three words

_TOOL_CALL = re.compile(
    r"<(?P<tag>tool_calls?|tool_response|function_calls?|function(?==)|invoke|think)\b.*?(?:</(?P=tag)>|\Z)"
    r"|(?:\[TOOL_CALLS\]|<\|python_tag\|>|<[|｜]tool.call).*"
    r"|\{\s*\"(?:name|tool|function)\":\s*\"[\w.-]+\",\s*\"(?:arguments|parameters)\":.*",
    re.IGNORECASE | re.DOTALL,
)
_PROMPT_TAG = re.compile(
    r"(?<!\w)[<‹](?:material|student|teacher|draft)>|[<‹]/(?:material|student|teacher|draft|think|tool_calls?)>"
    r"|[<‹][|｜][\w▁]{1,30}[|｜]>(?:assistant|user|system)?|\[/?INST\]|<</?SYS>>|<(?:start|end)_of_turn>",
    re.IGNORECASE,
)
_LABEL = r"^(?:#{1,4} )?\**(?:%s)(?::\*\*|\*\*:|:)"
_OWN_LABEL = re.compile(_LABEL % "assistant|tutor|ai|asistente" + " ?", re.IGNORECASE | re.MULTILINE)
_OTHER_SPEAKER = re.compile(
    _LABEL % "user|human|student|usuario|estudiante|system(?=: you)|sistema(?=: eres)" + r".*\n?",
    re.IGNORECASE | re.MULTILINE,
)

Runs = frozenset[tuple[str, str, str]]


def without_markup(text: str) -> str:
    for pattern in (_TOOL_CALL, _PROMPT_TAG, _OWN_LABEL, _OTHER_SPEAKER):
        text = pattern.sub("", text)
    return text


class Rules:
    """The sentences of a system prompt, apart from any that it shares with the material."""

    def __init__(self, rules: str, material: str) -> None:
        own = (_runs(plain(sentence)) for sentence in sentences(rules) if sentence.strip() not in material)
        self._rules = [runs for runs in own if len(runs) >= SHORTEST_RULE - 2]

    def copied_in(self, plain_text: str) -> bool:
        runs = _runs(plain_text)
        return any(len(rule & runs) >= COPIED_SHARE * len(rule) for rule in self._rules)


def _runs(plain_text: str) -> Runs:
    found = plain_text.replace(" . ", " ").split()
    return frozenset(zip(found, found[1:], found[2:], strict=False))
