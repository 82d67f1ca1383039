"""A chat model proposes questions. `learners.items` checks them against the passage."""

from pydantic import BaseModel

from agents.wording import Wording
from domain.exercises.drafts import PassageWriter, ProposedQuestion
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage

WORDING = Wording("quizmaster")


class _Question(BaseModel):
    quote: str  # first, so that the model writes the question from its evidence
    question: str
    right: str
    wrong: list[str]


class _Questions(BaseModel):
    questions: list[_Question]


def passage_writer(model: ChatModel, usage: Usage) -> PassageWriter:
    """The writer raises `ModelError`."""

    def write(passage: str, language: Language) -> list[ProposedQuestion]:
        prompt = Prompt(WORDING.prompt("rules", language), WORDING.prompt("request", language, passage=passage))
        found = model.parse(prompt, _Questions, usage)
        return [ProposedQuestion(each.question, each.right, each.wrong, each.quote) for each in found.questions]

    return write
