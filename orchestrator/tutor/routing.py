"""Nodes that choose the way of teaching."""

from dataclasses import dataclass

from agents import receiver
from agents.moodle import Enquiry
from agents.receiver import Reading
from agents.translator import Detection
from courses.models import Course
from domain.strategies import DEFAULT_STRATEGIES, RULE_STRATEGIES, agents_of
from domain.vocabulary import Basis, Intent, Sentiment
from inference.models import chat_model
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question
from rl import policy
from rl.policy import Choice, Gate, Tally


@dataclass(frozen=True)
class Route:
    choice: Choice
    options: list[str]
    last_answer_failed: bool = False


def choose_strategy(
    question: Question,
    reading: Reading,
    history: History,
    turn: Turn,
    step: Step,
    verdict: int = 0,
    tallies: dict[str, Tally] | None = None,
    enquiry: Enquiry | None = None,
) -> Route:
    if strategy := RULE_STRATEGIES.get(question.intent):
        route = Route(Choice(strategy, Basis.RULE, "This kind of message always goes there."), [strategy])
    else:
        course = turn.enrolment.course
        failed = [past.answer.strategy for past in history.failures(verdict)]
        allowed = course.allowed_strategies(question.intent)
        if enquiry and enquiry.topics:  # a question about progress leaves the technical agent nothing to work through
            allowed = [name for name in allowed if "technical" not in agents_of(name)] or allowed
        options = policy.candidates(allowed, failed)
        is_upset = reading.sentiment == Sentiment.NEGATIVE
        usual = policy.heuristic(options, is_complex=reading.is_complex, is_upset=is_upset, failed=failed)
        choice = policy.choose(options, usual, tallies or {}, Gate(course.gate_feedback, course.gate_margin))
        route = Route(choice, options, last_answer_failed=bool(failed))
    step.decision = f"{route.choice.strategy} ({route.choice.basis})"
    return route


def fall_back(question: Question) -> Route:
    strategy = RULE_STRATEGIES.get(question.intent) or DEFAULT_STRATEGIES[question.intent][0]
    return Route(Choice(strategy, Basis.FALLBACK, "The meta-agent failed."), [strategy])


def sure_of_strategy(
    route: Route, question: Question, reading: Reading, turn: Turn, material: Material | None = None
) -> str:
    unsure = route.choice.basis == Basis.HEURISTIC and len(route.options) > 1 and (reading.unsure or reading.is_complex)
    may_ask = turn.enrolment.course.model_assisted_routing and kind_of_reply(question, turn, material) == "lesson"
    return "ask the model" if unsure and may_ask else "go on"


def ask_strategy(question: Question, detection: Detection, route: Route, step: Step) -> Route:
    model = chat_model("receiver")
    step.decision = receiver.ask_strategy(question.text, detection.language, route.options, model, step.usage)
    choice = Choice(step.decision, Basis.MODEL, "The heuristic was unsure, so the chat model chose.")
    return Route(choice, route.options, route.last_answer_failed)


def kind_of_reply(question: Question, turn: Turn, material: Material | None = None) -> str:
    if question.intent in RULE_STRATEGIES:
        return question.intent.value
    # Feelings, and feedback on the student's own work, can be answered without a passage.
    needs_passages = question.intent in (Intent.CONCEPTUAL, Intent.PROCEDURAL)
    declines = turn.enrolment.course.outside_questions == Course.Outside.DECLINE
    return "not covered" if needs_passages and declines and not (material and material.sources) else "lesson"
