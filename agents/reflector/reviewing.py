"""The faults of a plan in the planner's own terms, and a model's advice on mending them."""

from collections.abc import Sequence

from pydantic import BaseModel

from agents.planner.ordering import figure_rows, numbered, order_of
from agents.planner.reasons import one_line
from agents.wording import Wording
from domain.paths import MOST_STEPS, Constraints, Groundwork, PlannedStep
from domain.vocabulary import Language
from inference.chat import Prompt
from learners.paths.planning import Fault, FaultKind, faults_of
from learners.paths.planning.proximity import options_of

WORDING = Wording("reflector")

MOST_FINDINGS = 4  # in a round
MOST_REVISIONS = 3
_LONGEST_REVISION = 90  # characters


class Review(BaseModel):
    revisions: list[str]


def findings(
    steps: Sequence[PlannedStep], groundwork: Groundwork, constraints: Constraints, language: Language
) -> list[str]:
    numbers = [groundwork.candidates.index(step.candidate) + 1 for step in steps]

    def worded(fault: Fault) -> str:
        if fault.step is None:
            minutes, available = round(sum(step.minutes for step in steps)), groundwork.wish.minutes
            return WORDING.phrase(
                fault.kind, language, minutes=minutes, available=available, steps=len(steps), most=MOST_STEPS
            )
        place = fault.step - 1
        earlier = _teachers(steps, place, groundwork, constraints) if fault.kind is FaultKind.PREREQUISITES else []
        return WORDING.phrase(fault.kind, language, number=numbers[place], before=numbers[place - 1], earlier=earlier)

    return [*dict.fromkeys(map(worded, faults_of(steps, groundwork, constraints)))][:MOST_FINDINGS]


def reviewing_prompt(
    found: Sequence[str],
    steps: Sequence[PlannedStep],
    groundwork: Groundwork,
    constraints: Constraints,
    language: Language,
) -> Prompt:
    rows = figure_rows(groundwork, constraints)
    table = "\n".join(rows[number] for number in order_of(steps, groundwork))
    request = WORDING.prompt("request", language, table=table, findings=found)
    return Prompt(WORDING.prompt("rules", language), request, max_tokens=90, temperature=0)


def revisions_in(review: Review) -> list[str]:
    return [one_line(text, _LONGEST_REVISION) for text in review.revisions if text.strip()][:MOST_REVISIONS]


def _teachers(steps: Sequence[PlannedStep], place: int, groundwork: Groundwork, constraints: Constraints) -> list[int]:
    """The resources that belong before the one at `place`: those that come too late, and one for each gap."""
    option = next(each for each in options_of(groundwork, constraints) if each.candidate == steps[place].candidate)
    candidates = numbered(groundwork)
    taught = {pk for step in steps[:place] for pk in step.candidate.resource.concept_ids}
    later = order_of(steps[place + 1 :], groundwork)
    found: set[int] = set()
    for concept in option.rests_on - taught:
        choices = [*later, *candidates] if concept in option.needs else later
        found.update([number for number in choices if concept in candidates[number].resource.concept_ids][:1])
    return sorted(found)
