"""Asking the chat model, for a course that has opted in, where the local reading is unsure."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import create_model

from agents.receiver.message import abridge, reading_as
from agents.receiver.reading import SURE_FROM, Earlier, Reading
from agents.wording import Wording
from domain.strategies import agents_of
from domain.vocabulary import Intent, Language
from inference.chat import ChatModel, Prompt, Usage
from inference.errors import MalformedAnswer

WORDING = Wording("receiver")

_EARLIER_CHARACTERS = 300


def ask_intent(
    text: str, language: Language, reading: Reading, history: Sequence[Earlier], model: ChatModel, usage: Usage
) -> Reading:
    """The reading under the intent that the model picks. Raises `ModelError`."""
    earlier = history[-1].message[:_EARLIER_CHARACTERS] if history else ""
    request = WORDING.prompt("request", language, text=abridge(text), earlier=earlier)
    options = [intent.value for intent in Intent]
    intent = Intent(_choose("intent", options, WORDING.prompt("intent", language), request, model, usage))
    runner_up = reading.runner_up if intent is reading.intent else reading.intent
    return reading_as(intent, max(reading.certainty, SURE_FROM), runner_up, text, history)


def ask_strategy(text: str, language: Language, allowed: Sequence[str], model: ChatModel, usage: Usage) -> str:
    """One of `allowed`. Raises `ModelError`."""
    if len(allowed) == 1:
        return allowed[0]
    agents = {agent for strategy in allowed for agent in agents_of(strategy)}
    rules = WORDING.prompt("strategy", language, allowed=allowed, agents=agents)
    request = WORDING.prompt("request", language, text=abridge(text), earlier="")
    return _choose("strategy", allowed, rules, request, model, usage)


def _choose(field: str, options: Sequence[str], rules: str, request: str, model: ChatModel, usage: Usage) -> str:
    fields: dict[str, Any] = {field: (Literal[tuple(options)], ...)}
    answer = model.parse(Prompt(rules, request, max_tokens=40, temperature=0), create_model("Choice", **fields), usage)
    choice: str = getattr(answer, field)
    if choice not in options:
        raise MalformedAnswer(f"The model chose a {field} that was not offered.")
    return choice
