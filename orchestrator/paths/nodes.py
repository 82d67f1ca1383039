"""The path flow's nodes. The agents propose; code measures, and has the last word."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agents import analyst, planner, reflector
from domain.paths import MOST_STEPS, Constraints, Diagnosis, Groundwork, Plan, PlannedStep
from inference.errors import ContentFiltered, MalformedAnswer, ModelError, ModelUnavailable
from learners.paths import planning
from learners.paths.planning import InvalidPlan
from orchestrator.engine import NodeTimeout, Step
from orchestrator.paths.budget import Budget, OverBudget
from orchestrator.paths.options import Commission

MOST_ROUNDS = 3
MOST_SHORTFALL = 0.2  # as a share of the worth of code's own plan
SHORT_CALL, LONG_CALL = 0.25, 0.75  # shares of the time allowed
TOKENS_FOR_A_REVISION = 1400  # which the reflector must leave to the planner

_FAILURES = {
    ContentFiltered: "the provider's filter refused",
    ModelUnavailable: "no chat model answered",
    NodeTimeout: "the model was too slow",
    OverBudget: "the budget was used up",
    MalformedAnswer: "the model's answer was malformed",
    InvalidPlan: "the model's plan was invalid",
}


@dataclass(frozen=True)
class Draft:
    plan: Plan = field(default_factory=Plan)
    reasons: dict[str, str] = field(default_factory=dict)  # the model's, by resource, and not yet checked
    rounds: int = 0


@dataclass(frozen=True)
class Charted:
    diagnosis: Diagnosis
    plan: Plan  # with all its reasons
    rounds: int  # of revision


class NoChange(ModelError):
    """Another round would ask the same and get the same."""


def open_budget(commission: Commission) -> Budget:
    seconds = commission.options.seconds
    return Budget(time.monotonic() + seconds * (1 - SHORT_CALL)) if seconds else Budget()


def diagnose(commission: Commission, step: Step) -> Diagnosis:
    if commission.options.single_call or not commission.options.analytics:
        step.decision = "off"
        return Diagnosis()
    found = analyst.diagnose(commission.groundwork.learner, commission.language)
    step.decision = f"mastered {len(found.mastered)}, weak {len(found.weak)}, not studied {len(found.not_studied)}"
    return found


def who_plans(commission: Commission) -> str:
    options = commission.options
    if not (options.use_model and commission.groundwork.candidates):
        return "code"
    return "single call" if options.single_call else "agents" if options.analytics else "no analytics"


def reword(commission: Commission, diagnosis: Diagnosis, budget: Budget, step: Step) -> Diagnosis:
    learner, language = commission.groundwork.learner, commission.language
    if not (diagnosis.weak or diagnosis.mastered):
        step.decision = "code's wording: too little to tell"
        return diagnosis
    written = budget.ask("analyst", analyst.rewording_prompt(diagnosis, language), analyst.Rewording, step)
    reworded = analyst.with_rewording(diagnosis, written, learner, language)
    step.decision = "code's wording: the model's failed the checks" if reworded == diagnosis else "the model's wording"
    return reworded


def propose(commission: Commission, diagnosis: Diagnosis, budget: Budget, step: Step) -> Draft:
    proposal = _proposal(commission, diagnosis, budget, step)
    steps = _steps([each.number for each in proposal.steps], commission.groundwork, commission.options.constraints)
    step.decision = f"steps: {len(steps)}"
    return _draft(steps, proposal, commission.groundwork)


def single_call(commission: Commission, diagnosis: Diagnosis, budget: Budget, step: Step) -> Draft:
    proposal, groundwork = _proposal(commission, diagnosis, budget, step), commission.groundwork
    real = [each.number for each in proposal.steps if each.number in planner.numbered(groundwork)]
    steps = _steps([*dict.fromkeys(real)][:MOST_STEPS], groundwork, Constraints(load=False, proximal=False))
    step.decision = f"steps: {len(steps)} of {len(proposal.steps)} proposed"
    return _draft(steps, proposal, groundwork)


def no_plan(error: Exception, step: Step) -> Draft:
    """Code's plan in its place would flatter the baseline."""
    step.decision = _why(error)
    return Draft()


def reflect(commission: Commission, draft: Draft) -> str:
    if not commission.options.reflection:
        return "off"
    if not _faults(draft, commission):
        return "sound"
    return "revise" if draft.rounds < MOST_ROUNDS else "out of rounds"


def write_revisions(commission: Commission, draft: Draft, budget: Budget, step: Step) -> list[str]:
    """What code measured reaches the planner whatever the model makes of it."""
    findings = _findings(draft, commission)
    prompt = reflector.reviewing_prompt(
        findings, draft.plan.steps, commission.groundwork, commission.options.constraints, commission.language
    )
    review = budget.ask("reflector", prompt, reflector.Review, step, keep=TOKENS_FOR_A_REVISION)
    step.decision = _kinds(_faults(draft, commission))
    return [*findings, *reflector.revisions_in(review)]


def own_revisions(commission: Commission, draft: Draft, error: Exception, step: Step) -> list[str]:
    step.decision = f"{_kinds(_faults(draft, commission))}; in code's words: {_why(error)}"
    return _findings(draft, commission)


def revise(commission: Commission, draft: Draft, revisions: list[str], budget: Budget, step: Step) -> Draft:
    groundwork = commission.groundwork
    order = planner.order_of(draft.plan.steps, groundwork)
    prompt = planner.revising_prompt(order, revisions, groundwork, commission.options.constraints, commission.language)
    revised = budget.ask("planner", prompt, planner.Revised, step).order
    if revised == order:
        raise NoChange("The planner changed nothing.")
    steps = _steps(revised, groundwork, commission.options.constraints)
    step.decision = f"round {draft.rounds + 1}, steps: {len(steps)}"
    return replace(draft, plan=replace(draft.plan, steps=steps), rounds=draft.rounds + 1)


def repair(commission: Commission, draft: Draft, step: Step) -> Draft:
    step.decision = f"code repairs: {_kinds(_faults(draft, commission))}"
    steps = planning.repair(draft.plan.steps, commission.groundwork, commission.options.constraints)
    return replace(draft, plan=replace(draft.plan, steps=steps))


def weigh_gain(commission: Commission, draft: Draft, step: Step) -> Draft:
    own = planning.plan_by_rule(commission.groundwork, commission.options.constraints)
    gain, own_gain = (
        planning.worth_of(plan.steps, commission.groundwork, commission.options.constraints)
        for plan in (draft.plan, own)
    )
    if not draft.plan.steps or gain < own_gain - MOST_SHORTFALL * abs(own_gain):
        step.decision = f"code plans: the model's gain was {gain:.2f}, against {own_gain:.2f}"
    elif _has_essential(own.steps) and not _has_essential(draft.plan.steps):
        step.decision = "code plans: the model left out what matters most"
    else:
        step.decision = f"the model's plan stands: gain {gain:.2f}, against code's {own_gain:.2f}"
        return draft
    return Draft(own, draft.reasons, draft.rounds)


def plan_alone(commission: Commission, step: Step, error: Exception | None = None) -> Draft:
    unasked = "no chat model is used" if commission.groundwork.candidates else "there is nothing to choose from"
    step.decision = f"code plans: {_why(error) if error else unasked}"
    return Draft(planning.plan_by_rule(commission.groundwork, commission.options.constraints))


def give_reasons(commission: Commission, diagnosis: Diagnosis, draft: Draft, step: Step) -> Charted:
    plan, by_model = planner.explain(draft.plan, draft.reasons, commission.groundwork, commission.language)
    step.decision = f"in the model's words: {by_model} of {len(plan.steps) + 1}"
    return Charted(diagnosis, plan, draft.rounds)


def _proposal(commission: Commission, diagnosis: Diagnosis, budget: Budget, step: Step) -> planner.Proposal:
    constraints = commission.options.constraints
    prompt = planner.planning_prompt(commission.groundwork, diagnosis, constraints, commission.language)
    return budget.ask("planner", prompt, planner.Proposal, step)


def _steps(numbers: Sequence[int], groundwork: Groundwork, constraints: Constraints) -> tuple[PlannedStep, ...]:
    candidates = planner.numbered(groundwork)
    if not numbers or not candidates.keys() >= set(numbers):
        raise InvalidPlan("The plan is empty, or has a number that is no candidate's.")
    return planning.steps_for([candidates[number].resource.key for number in numbers], groundwork, constraints)


def _draft(steps: tuple[PlannedStep, ...], proposal: planner.Proposal, groundwork: Groundwork) -> Draft:
    written = {each.number: each.reason for each in proposal.steps}
    reasons = {each.resource.key: written[n] for n, each in planner.numbered(groundwork).items() if n in written}
    return Draft(Plan(steps, proposal.reason, by_model=True), reasons)


def _faults(draft: Draft, commission: Commission) -> list[planning.Fault]:
    return planning.faults_of(draft.plan.steps, commission.groundwork, commission.options.constraints)


def _findings(draft: Draft, commission: Commission) -> list[str]:
    constraints = commission.options.constraints
    return reflector.findings(draft.plan.steps, commission.groundwork, constraints, commission.language)


def _kinds(faults: Sequence[planning.Fault]) -> str:
    return ", ".join(dict.fromkeys(fault.kind for fault in faults))


def _has_essential(steps: Sequence[PlannedStep]) -> bool:
    return any(step.candidate.is_essential for step in steps)


def _why(error: Exception) -> str:
    return next((why for kind, why in _FAILURES.items() if isinstance(error, kind)), "the model failed")
