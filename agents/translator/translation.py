"""Translating a message. The model never sees the code in it, so it cannot alter it."""

import re

from agents.wording import Wording
from domain.pasted import replace_pasted
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage, estimate_tokens
from inference.errors import EmptyAnswer, ModelError

WORDING = Wording("translator")

_PLACEHOLDER = re.compile(r"\[\[(\d{1,5})\]\]")
_ECHOED_FENCE = re.compile(r"</?student>")


def translate(text: str, into: Language, model: ChatModel, usage: Usage) -> str:
    """Raises `ModelError`, also for a text too long to be translated whole."""
    pasted: dict[str, str] = {}

    def set_aside(piece: str) -> str:
        placeholder = f"[[{len(pasted) + 1}]]"
        pasted[placeholder] = piece
        return placeholder

    prose = replace_pasted(text, set_aside)
    if not any(map(str.isalpha, prose)):
        return text

    rules = WORDING.prompt("rules", into, has_placeholders=bool(pasted))
    request = WORDING.prompt("request", into, text=prose)
    if estimate_tokens(rules + request) > model.prompt_budget:
        raise ModelError("The message is too long to translate.")
    prompt = Prompt(rules, request, max_tokens=2 * estimate_tokens(prose) + 40, temperature=0)
    translation = _ECHOED_FENCE.sub("", "".join(model.stream(prompt, usage))).strip()
    if not translation:
        raise EmptyAnswer("The translation is empty.")

    restored = _PLACEHOLDER.sub(lambda placeholder: pasted.pop(placeholder[0], ""), translation)
    return "\n\n".join([restored, *pasted.values()])  # small models drop placeholders
