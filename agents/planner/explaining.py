"""Giving a finished plan its reasons: a model's where they pass the checks, and otherwise code's."""

import re
from collections.abc import Mapping
from dataclasses import replace

from agents.planner.reasons import has_practised, naming, path_reason, step_reason
from agents.planner.vetting import Vetter
from domain.paths import Candidate, Groundwork, Plan, PlannedStep
from domain.vocabulary import Language
from learners.paths.planning.subjects import subject_of

_CLAIMS_MASTERY = re.compile(r"\b(?:mastered|already know|dominas|dominado|ya sabes)\b", re.IGNORECASE)
_SAYS_WHEN = re.compile(
    r"\b(?:coming|upcoming|soon|approaching|overdue|due(?! to)|deadlines?"
    r"|se acercan?|se aproximan?|pronto|pr[oó]xim[oa]s?|inminentes?|vencen?|plazos?|fecha)\b",
    re.IGNORECASE,
)


def explain(plan: Plan, written: Mapping[str, str], groundwork: Groundwork, language: Language) -> tuple[Plan, int]:
    """The plan, and how many of its reasons are a model's. `written` holds those for steps, by resource."""
    concepts = groundwork.learner.concepts
    names = [name for candidate in groundwork.candidates for name in _names_in(candidate, groundwork)]
    vetter = Vetter(language, [*dict.fromkeys([*names, *(concept.name for concept in concepts.values())])])
    facts, taken = [], []
    for step in plan.steps:
        candidate = step.candidate
        facts.append("\n".join(_names_in(candidate, groundwork)))
        reason = written.get(candidate.resource.key, "") if step.part == 1 else ""
        taken.append(vetter.passed(_if_it_will_hold(reason), facts[-1], longest=220))
    steps = tuple(_reasoned(step, reason, groundwork, language) for step, reason in zip(plan.steps, taken, strict=True))
    # That a path rests on no evidence, or misses the goal, is for code to say.
    is_plain = has_practised(groundwork.learner) and groundwork.goal_is_covered
    whole = vetter.passed(_if_it_will_hold(plan.reason), "\n".join(facts), longest=350) if steps and is_plain else ""
    explained = replace(plan, steps=steps, reason=whole or path_reason(steps, groundwork, language))
    return explained, sum(map(bool, [*taken, whole]))


def _reasoned(step: PlannedStep, written: str, groundwork: Groundwork, language: Language) -> PlannedStep:
    concept = subject_of(step.candidate, groundwork.learner)
    subject = concept.name if concept else ""
    if written:
        return replace(step, reason=naming(subject, written, language))
    return replace(step, reason=step_reason(step.candidate, language, step.part, subject))


def _if_it_will_hold(reason: str) -> str:
    """What is mastered is for the diagnosis to say, and a reason is still read after a deadline has passed."""
    return "" if _CLAIMS_MASTERY.search(reason) or _SAYS_WHEN.search(reason) else reason


def _names_in(candidate: Candidate, groundwork: Groundwork) -> list[str]:
    concepts, resource = groundwork.learner.concepts, candidate.resource
    taught = (concepts[pk].name for pk in resource.concept_ids if pk in concepts)
    return [resource.title, *(cause.about for cause in candidate.causes if cause.about), *taught]
