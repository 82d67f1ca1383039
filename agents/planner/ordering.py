"""Asking a model to order the candidates. It answers with their numbers, so it cannot supply a resource."""

from collections.abc import Sequence
from math import ceil

from pydantic import BaseModel, Field, JsonValue

from agents.planner.reasons import WORDING, one_line
from domain.paths import LONGEST_GOAL, MOST_STEPS, Candidate, Constraints, Diagnosis, Groundwork, PlannedStep
from domain.vocabulary import Language
from inference.chat import Prompt
from learners.paths.planning import steps_for

TOKENS_PER_STEP = 50
TOKENS_FOR_THE_WHOLE = 80
_LONGEST_IN_A_ROW = 45  # characters of a title or a name
# For a grammar to enforce: a small model would otherwise run on until its tokens are gone.
_AT_MOST_A_PATH: dict[str, JsonValue] = {"maxItems": MOST_STEPS}


class ProposedStep(BaseModel):
    number: int
    reason: str = Field(json_schema_extra={"maxLength": 140})


class Proposal(BaseModel):
    steps: list[ProposedStep] = Field(json_schema_extra=_AT_MOST_A_PATH)
    reason: str = Field(json_schema_extra={"maxLength": 240})


class Revised(BaseModel):
    order: list[int] = Field(json_schema_extra=_AT_MOST_A_PATH)


def numbered(groundwork: Groundwork) -> dict[int, Candidate]:
    return dict(enumerate(groundwork.candidates, start=1))


def order_of(steps: Sequence[PlannedStep], groundwork: Groundwork) -> list[int]:
    """The number of each resource once, however many parts it has."""
    return list(dict.fromkeys(groundwork.candidates.index(step.candidate) + 1 for step in steps))


def planning_prompt(
    groundwork: Groundwork, diagnosis: Diagnosis, constraints: Constraints, language: Language
) -> Prompt:
    rules = WORDING.prompt(
        "rules",
        language,
        most=MOST_STEPS,
        minutes=groundwork.wish.minutes,
        usual=round(groundwork.learner.load or 0),
        essential=next((number for number, each in numbered(groundwork).items() if each.is_essential), None),
        constraints=constraints,
    )
    rows = zip(figure_rows(groundwork, constraints).values(), groundwork.candidates, strict=True)
    request = WORDING.prompt(
        "request",
        language,
        diagnosis=f"{diagnosis.summary} {diagnosis.preferences}".strip(),
        goal=groundwork.wish.goal[:LONGEST_GOAL] if groundwork.goal_is_covered else "",
        table="\n".join(f"{figures}|{_described(candidate, language)}" for figures, candidate in rows),
    )
    most = min(MOST_STEPS, len(groundwork.candidates))
    return Prompt(rules, request, max_tokens=most * TOKENS_PER_STEP + TOKENS_FOR_THE_WHOLE)


def revising_prompt(
    order: Sequence[int], revisions: Sequence[str], groundwork: Groundwork, constraints: Constraints, language: Language
) -> Prompt:
    """Without titles or reasons, so that three rounds fit into a path's budget."""
    rules = WORDING.prompt("revise", language, most=MOST_STEPS, minutes=groundwork.wish.minutes)
    table = "\n".join(figure_rows(groundwork, constraints).values())
    request = WORDING.prompt("revisions", language, table=table, order=list(order), revisions=revisions)
    return Prompt(rules, request, max_tokens=60, temperature=0)


def figure_rows(groundwork: Groundwork, constraints: Constraints) -> dict[int, str]:
    """Number, minutes, steps once it is split, level as a difficulty's rank, and gain as a percentage of the best."""
    levels = sorted({candidate.resource.difficulty for candidate in groundwork.candidates})
    best = max((candidate.gain for candidate in groundwork.candidates), default=0) or 1
    rows = {}
    for number, candidate in numbered(groundwork).items():
        resource = candidate.resource
        parts, level = len(steps_for([resource.key], groundwork, constraints)), levels.index(resource.difficulty) + 1
        rows[number] = f"{number}|{ceil(resource.minutes)}|{parts}|{level}|{round(100 * candidate.gain / best)}"
    return rows


def _described(candidate: Candidate, language: Language) -> str:
    causes = [
        f"{WORDING.phrase(f'brief_{cause.why}', language)} {_cell(cause.about)}".strip()
        for cause in candidate.causes[:1]
    ]
    return "|".join([_cell(candidate.resource.title), *causes])


def _cell(text: str) -> str:
    return one_line(text.replace("|", " "), _LONGEST_IN_A_ROW)
