"""Asking the chat model whether two statements of a course's material contradict each other."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agents.wording import Wording
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage

WORDING = Wording("referee")

_LONGEST = 800  # characters of each statement
_CONTRADICTION = {"agree": 0.0, "unrelated": 0.0, "unsure": 0.5, "contradict": 0.9}


class Verdict(BaseModel):
    relation: Literal["agree", "unrelated", "unsure", "contradict"]


@dataclass(frozen=True)
class Referee:
    model: ChatModel
    usage: Usage
    language: Language

    def __call__(self, first: str, second: str) -> float:
        """From 0 to 1. Raises `ModelError`."""
        request = WORDING.prompt("request", self.language, first=first[:_LONGEST], second=second[:_LONGEST])
        prompt = Prompt(WORDING.prompt("rules", self.language), request, max_tokens=40, temperature=0)
        return _CONTRADICTION[self.model.parse(prompt, Verdict, self.usage).relation]
