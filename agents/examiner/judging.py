"""A chat model's verdict on one of the tutor's answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agents.examiner.writing import WORDING
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage
from inference.errors import MalformedAnswer

_RELEVANCY = {"fully": 1.0, "partly": 0.5, "no": 0.0}


@dataclass(frozen=True)
class Judgement:
    supported: list[bool]  # for each claim
    relevancy: float


class _Verdict(BaseModel):
    supported: list[bool]
    answers_question: Literal["fully", "partly", "no"]


def judge(
    question: str, answer: str, claims: Sequence[str], material: str, language: Language, model: ChatModel
) -> Judgement:
    """Code lists the claims, so that every judge rules on the same ones. Raises `ModelError`."""
    numbered = "\n".join(f"{number}. {claim}" for number, claim in enumerate(claims, start=1))
    request = WORDING.prompt(
        "answer", language, question=question, answer=answer, claims=numbered, count=len(claims), material=material
    )
    prompt = Prompt(WORDING.prompt("judge", language), request, max_tokens=60 + 5 * len(claims), temperature=0)
    verdict = model.parse(prompt, _Verdict, Usage())
    if len(verdict.supported) != len(claims):
        raise MalformedAnswer("The judge did not give one verdict for each claim.")
    return Judgement(verdict.supported, _RELEVANCY[verdict.answers_question])
