"""The scout decides which of the offered tools to call, and with what. It sees the question and nothing else."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from agents.wording import Wording
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage

WORDING = Wording("scout")


@dataclass(frozen=True)
class Offer:
    name: str
    guide: str
    text_argument: str | None  # takes the question as it is: empty if none is wanted, None if more is needed


@dataclass(frozen=True)
class Errand:
    offer: int  # its place among the offers
    arguments: dict[str, Any]


class Wish(BaseModel):
    tool: int
    arguments: str  # JSON, since providers' strict schemas allow no free object


class Wishes(BaseModel):
    calls: list[Wish]


def by_model(
    question: str, offers: Sequence[Offer], language: Language, model: ChatModel, usage: Usage
) -> list[Errand]:
    """At most one call for each tool. Raises `ModelError`."""
    rules = WORDING.prompt("rules", language, offers=offers)
    request = WORDING.prompt("request", language, question=question)
    errands: dict[int, Errand] = {}
    for wish in model.parse(Prompt(rules, request, max_tokens=400, temperature=0), Wishes, usage).calls:
        with suppress(ValueError, RecursionError):
            if 1 <= wish.tool <= len(offers) and isinstance(arguments := json.loads(wish.arguments), dict):
                errands.setdefault(wish.tool, Errand(wish.tool - 1, arguments))
    return list(errands.values())


def by_code(subject: str, offers: Sequence[Offer]) -> list[Errand]:
    """Only the nearest tool, and only if the subject is all that it needs."""
    argument = offers[0].text_argument
    return [] if argument is None else [Errand(0, {argument: subject} if argument else {})]
