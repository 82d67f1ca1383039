"""The viewer puts a student's picture into words, so that the other agents can treat it as they do typed text."""

from agents.wording import Wording
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage

WORDING = Wording("viewer")

_LONGEST_QUESTION = 600  # characters
_A_FULL_PAGE = 1500  # tokens


def describe(jpeg: bytes, question: str, language: Language, model: ChatModel, usage: Usage) -> str:
    rules = WORDING.prompt("rules", language)
    request = WORDING.prompt("request", language, question=question[:_LONGEST_QUESTION])
    return "".join(model.stream(Prompt(rules, request, max_tokens=_A_FULL_PAGE, temperature=0, jpeg=jpeg), usage))
