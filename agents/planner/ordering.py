"""Asking a model to order the candidates. It answers with their numbers, so it cannot supply a resource."""

from collections.abc import Sequence

from pydantic import BaseModel

from agents.planner.reasons import WORDING, one_line
from domain.paths import LONGEST_GOAL, MOST_STEPS, Candidate, Constraints, Diagnosis, Groundwork
from domain.vocabulary import Language
from inference.chat import Prompt

TOKENS_PER_STEP = 50
TOKENS_FOR_THE_WHOLE = 80
_LONGEST_IN_A_ROW = 45  # characters of a title or a name


class ProposedStep(BaseModel):
    number: int
    reason: str


class Proposal(BaseModel):
    steps: list[ProposedStep]
    reason: str


class Revised(BaseModel):
    order: list[int]


def numbered(groundwork: Groundwork) -> dict[int, Candidate]:
    return dict(enumerate(groundwork.candidates, start=1))


def planning_prompt(
    groundwork: Groundwork, diagnosis: Diagnosis, constraints: Constraints, language: Language
) -> Prompt:
    most, wish = _most_steps(groundwork), groundwork.wish
    usual = round(groundwork.learner.usual_minutes or 0)
    rows = zip(figure_rows(groundwork).values(), groundwork.candidates, strict=True)
    request = WORDING.prompt(
        "request",
        language,
        diagnosis=f"{diagnosis.summary} {diagnosis.preferences}".strip(),
        goal=wish.goal[:LONGEST_GOAL] if groundwork.goal_is_covered else "",
        table="\n".join(f"{figures}|{_described(candidate, language)}" for figures, candidate in rows),
    )
    rules = WORDING.prompt("rules", language, most=most, minutes=wish.minutes, usual=usual, constraints=constraints)
    return Prompt(rules, request, max_tokens=most * TOKENS_PER_STEP + TOKENS_FOR_THE_WHOLE)


def revising_prompt(
    order: Sequence[int], revisions: Sequence[str], groundwork: Groundwork, language: Language
) -> Prompt:
    """Without titles or reasons, so that three rounds fit into a path's budget."""
    rules = WORDING.prompt("revise", language, most=_most_steps(groundwork), minutes=groundwork.wish.minutes)
    table = "\n".join(figure_rows(groundwork).values())
    request = WORDING.prompt("revisions", language, table=table, order=list(order), revisions=revisions)
    return Prompt(rules, request, max_tokens=60, temperature=0)


def figure_rows(groundwork: Groundwork) -> dict[int, str]:
    """Number, minutes, level and gain. A level is a difficulty's rank, and a gain is a percentage of the best."""
    levels = sorted({candidate.resource.difficulty for candidate in groundwork.candidates})
    best = max((candidate.gain for candidate in groundwork.candidates), default=0) or 1
    return {
        number: f"{number}|{max(1, round(each.resource.minutes))}|{levels.index(each.resource.difficulty) + 1}"
        f"|{round(100 * each.gain / best)}"
        for number, each in numbered(groundwork).items()
    }


def _most_steps(groundwork: Groundwork) -> int:
    return min(MOST_STEPS, len(groundwork.candidates))


def _described(candidate: Candidate, language: Language) -> str:
    causes = [
        f"{WORDING.phrase(f'brief_{cause.why}', language)} {_cell(cause.about)}".strip()
        for cause in candidate.causes[:1]
    ]
    return "|".join([_cell(candidate.resource.title), *causes])


def _cell(text: str) -> str:
    return one_line(text.replace("|", " "), _LONGEST_IN_A_ROW)
