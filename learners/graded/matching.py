"""Which work, if any, a message asks for. No model is called, and the database is not read."""

from collections.abc import Sequence
from dataclasses import dataclass

from inference.embedding import Vectors
from learners.graded.likeness import MATCH_FROM, likeness
from learners.graded.naming import fit, is_about_the_page, mention_in
from learners.graded.problems import Problem
from learners.graded.profiles import Profile
from learners.graded.telltales import is_fed_in_parts, is_told_by
from learners.graded.wording import Said

_CARRIES_ON_FROM = 0.2
_BY_TELLTALE = 0.95
_MESSAGES_TO_GATHER = 5


@dataclass(frozen=True)
class Candidate:
    profile: Profile
    is_quiz: bool = False
    is_on_screen: bool = False
    is_at_hand: bool = False  # the last answer was about it
    was_discussed: bool = False  # an answer of the last few was


@dataclass(frozen=True)
class Fit:
    score: float
    way: str  # "its text", "its name", "the open page" or "the conversation"
    task: str = ""  # the number or letter of the question that was named


def fits(
    message: str,
    vector: Vectors | None,
    candidates: Sequence[Candidate],
    *,
    said_before: Sequence[str] = (),
    leans_on_history: bool = False,
    is_aside: bool = False,
) -> list[Fit | None]:
    said = Said.of(message)
    mention = mention_in(said)
    # Asking when or how to hand it in may well use the work's words, but not its figures as well.
    is_logistics = said.has("logistics") and len(said.figures) < 2 and not said.has("demand") and len(said.terms) < 9
    may_carry_on = not is_logistics and (not is_aside or (said.has("carrying_on") and said.has("demand")))
    turns = [*map(Said.of, said_before[-_MESSAGES_TO_GATHER:]), said]

    def best(candidate: Candidate) -> Fit | None:
        alike = 0.0 if is_logistics else likeness(said, vector, candidate.profile)
        found = [Fit(alike, "its text")]
        problems = candidate.profile.problems
        if is_told_by(said, candidate.profile.identifiers, problems):
            found.append(Fit(_BY_TELLTALE, "its text"))
        if not is_logistics and any(
            _goes_on_with(said, each, leans_on_history) and is_fed_in_parts(turns, each) for each in problems
        ):
            found.append(Fit(MATCH_FROM + 0.1, "the conversation"))
        if mention and (named := fit(mention, vector, candidate.profile, is_quiz=candidate.is_quiz)):
            nearby = candidate.is_on_screen or candidate.was_discussed
            found.append(Fit(named + 0.04 * nearby, "its name", mention.task))
        if candidate.is_on_screen and is_about_the_page(said):
            found.append(Fit(MATCH_FROM + 0.08, "the open page"))
        if may_carry_on and _carries_on(said, alike, candidate, leans_on_history):
            found.append(Fit(MATCH_FROM + 0.09, "the conversation"))
        return max((each for each in found if each.score >= MATCH_FROM), key=lambda each: each.score, default=None)

    return [best(candidate) for candidate in candidates]


def _goes_on_with(said: Said, problem: Problem, leans_on_history: bool) -> bool:
    """It adds one of the problem's figures, or asks what comes of those given."""
    if any(not problem.values.isdisjoint(figure) for figure in said.figures):
        return True
    if said.has("general"):
        return False
    return (
        leans_on_history
        or said.has("result")
        or said.has("demand")
        or 2 * len(said.terms & problem.terms) > len(said.terms)
    )


def _carries_on(said: Said, alike: float, candidate: Candidate, leans_on_history: bool) -> bool:
    """Once work is at hand, only a question that stands on its own leaves it."""
    if not candidate.was_discussed:
        return False
    if alike >= _CARRIES_ON_FROM and not said.has("general"):
        return True
    if not candidate.is_at_hand:
        return said.has("carrying_on") and said.has("demand") and len(said.terms) <= 2
    if said.has("general") and said.terms and not (said.figures or said.has("demand")):
        return leans_on_history
    return leans_on_history or not said.terms or bool(said.figures) or said.has("carrying_on") or said.has("demand")
