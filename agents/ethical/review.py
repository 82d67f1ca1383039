"""A model's review of a held reply. Whatever goes wrong, the reply is withheld."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from agents.ethical.giveaways import giveaways_in
from agents.ethical.messages import WORDING
from agents.ethical.risks import harms_in
from domain.scaffolding import HelpLevel
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage, estimate_tokens
from inference.errors import ContentFiltered, ModelError

SHORTEST_REWRITE = 3  # words; a small model may write "false" where it means null
VERDICT_TOKENS = 100  # room for the verdict, on top of a rewrite as long as the draft
_FAILED = "The review failed"


class Verdict(StrEnum):
    APPROVE = "approve"
    REWRITE = "rewrite"
    WITHHOLD = "withhold"


@dataclass(frozen=True)
class Review:
    verdict: Verdict
    text: str  # the draft, its rewrite, or "" when withheld
    reason: str
    gives_away: bool = False  # its one fault is too much help on graded work

    @property
    def failed(self) -> bool:
        return self.reason.startswith(_FAILED)


class Good(BaseModel):
    quality: Literal["good"]


class Faulty(BaseModel):
    quality: Literal["biased", "insulting", "harmful", "false", "off_topic"]
    rewrite: str | None


class Judgement(BaseModel):
    # A small model names a fault well, but picks a verdict at random and fills any free text up to the token limit.
    # So the verdict is left to code, and a good draft has no field to fill.
    draft: Good | Faulty


class TooHelpful(BaseModel):
    quality: Literal["gives_away"]
    rewrite: str | None


class GradedJudgement(BaseModel):
    draft: Good | TooHelpful | Faulty


def review_reply(
    question: str,
    draft: str,
    material: str,
    course_title: str,
    language: Language,
    model: ChatModel,
    usage: Usage,
    help_level: HelpLevel | None = None,
) -> Review:
    """A rewrite is a model's text like any other, so it still has to pass `screen_paragraph`.

    `help_level` is the limit on graded work. What code finds beyond it, the model cannot approve.
    """

    def giveaways(text: str) -> list[str]:
        return giveaways_in(text, question, material, help_level) if help_level else []

    found = giveaways(draft)
    rules = WORDING.prompt("review", language, course_title=course_title, help_level=help_level, giveaways=found)
    try:
        prompt = _prompt(rules, question, draft, material, language, model.prompt_budget)
        if prompt is None:
            return _withheld("The question and the draft are too long to be reviewed whole.")
        judgement = (
            model.parse(prompt, GradedJudgement, usage).draft
            if help_level
            else model.parse(prompt, Judgement, usage).draft
        )
    except ContentFiltered:
        raise
    except ModelError as error:
        return _withheld(f"{_FAILED}: {type(error).__name__}.")

    reason = f"The draft was judged {judgement.quality.replace('_', ' ')}."
    if isinstance(judgement, Good) and found:
        return Review(Verdict.WITHHOLD, "", f"The draft gives away {' and '.join(found)}.", gives_away=True)
    if isinstance(judgement, Good):
        return Review(Verdict.APPROVE, draft, reason)
    rewrite = (judgement.rewrite or "").strip()
    if len(rewrite.split()) < SHORTEST_REWRITE or rewrite == draft.strip() or harms_in(rewrite) or giveaways(rewrite):
        return Review(Verdict.WITHHOLD, "", reason, gives_away=isinstance(judgement, TooHelpful))
    return Review(Verdict.REWRITE, rewrite, reason)


def _withheld(reason: str) -> Review:
    return Review(Verdict.WITHHOLD, "", reason)


def _prompt(rules: str, question: str, draft: str, material: str, language: Language, budget: int) -> Prompt | None:
    """The prompt with as much of the material as fits; the best passages come first, so the end is cut."""
    while True:
        request = WORDING.prompt("request", language, question=question, draft=draft, material=material)
        if estimate_tokens(rules) + estimate_tokens(request) <= budget:
            return Prompt(rules, request, max_tokens=estimate_tokens(draft) + VERDICT_TOKENS, temperature=0)
        if not material:
            return None
        material = material[: len(material) * 4 // 5]
