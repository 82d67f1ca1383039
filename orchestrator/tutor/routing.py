"""Nodes that choose the way of teaching."""

from dataclasses import dataclass, field, replace
from random import Random

from agents import receiver
from agents.moodle import Enquiry
from agents.receiver import Reading
from agents.translator import Detection
from courses.models import Course
from domain.strategies import DEFAULT_STRATEGIES, RULE_STRATEGIES, agents_of
from domain.vocabulary import Basis, Intent, Sentiment
from inference.models import chat_model, chat_status
from learners.profile.switches import may_run_trials
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question
from rl.cells import State
from rl.choice import Choice, Mode
from rl.heuristic import candidates, heuristic
from rl.policy import Situation, draw_lots, lottery
from rl.table import knowledge_for


@dataclass(frozen=True)
class Route:
    choice: Choice
    options: list[str]
    last_answer_failed: bool = False
    lots: list[Choice] = field(default_factory=list)  # all that the turn could have got, kept for the run


def usual_route(
    question: Question,
    reading: Reading,
    history: History,
    turn: Turn,
    step: Step,
    verdict: int = 0,
    enquiry: Enquiry | None = None,
) -> Route:
    if strategy := RULE_STRATEGIES.get(question.intent):
        route = Route(Choice(strategy, Basis.RULE, "This kind of message always goes there."), [strategy])
    else:
        policy = turn.enrolment.course.policy
        failed = [past.answer.strategy for past in history.failures(verdict)]
        allowed = policy.allowed(question.intent)
        if enquiry and enquiry.topics:  # a question about progress leaves the technical agent nothing to work through
            allowed = [name for name in allowed if "technical" not in agents_of(name)] or allowed
        pinned = [name for name in allowed if name == policy.pins.get(question.intent)]
        options = pinned or candidates(allowed, failed)
        is_upset = reading.sentiment == Sentiment.NEGATIVE
        usual = heuristic(options, is_complex=reading.is_complex, is_upset=is_upset, failed=failed)
        route = Route(usual, options, last_answer_failed=bool(failed))
    step.decision = route.choice.strategy
    return route


def choose_strategy(
    route: Route,
    question: Question,
    reading: Reading,
    history: History,
    turn: Turn,
    step: Step,
    material: Material | None = None,
    graded: Graded | None = None,
) -> Route:
    spared = ""
    if route.choice.basis != Basis.RULE:
        state = State(question.intent, reading.level, reading.sentiment)
        knowledge = knowledge_for(turn.enrolment.course.policy, state)
        if knowledge.rules.mode is not Mode.HEURISTIC:
            spared = _why_no_lots(question, reading, history, turn, material, graded)
        lots = lottery(Situation(state, route.options, route.choice, may_draw_lots=not spared), knowledge)
        route = replace(route, choice=draw_lots(lots, route.choice.strategy, draw_of(turn)), lots=lots)
    step.decision = f"{route.choice.strategy} ({route.choice.basis}{f'; no lots: {spared}' if spared else ''})"
    return route


def draw_of(turn: Turn) -> float:
    """From the turn's random id, so that running it twice does not draw twice."""
    return Random(turn.pk.int).random()


def _why_no_lots(
    question: Question, reading: Reading, history: History, turn: Turn, material: Material | None, graded: Graded | None
) -> str:
    """Why this turn may be neither a trial nor a control, if there is a reason."""
    if graded:
        return "graded work"
    if turn.wellbeing or history.gave_support_lately or reading.is_urgent:
        return "flagged"
    if turn._state.adding:
        return "a rehearsal"
    if kind_of_reply(question, turn, material) != "lesson" or chat_status().state == "none":
        return "no agent will write"
    if _leaves_it_to_the_model(reading, turn):  # nobody knows the probability of a model's choice
        return "the model may choose"
    if turn.enrolment.previewer_id:
        return "a preview"
    return "" if may_run_trials(turn.enrolment.person_id) else "opted out"


def _leaves_it_to_the_model(reading: Reading, turn: Turn) -> bool:
    return turn.enrolment.course.model_assisted_routing and (reading.unsure or reading.is_complex)


def fall_back(question: Question, route: Route | None = None) -> Route:
    default = RULE_STRATEGIES.get(question.intent) or DEFAULT_STRATEGIES[question.intent][0]
    strategy = route.choice.strategy if route else default
    return Route(Choice(strategy, Basis.FALLBACK, "The meta-agent failed."), [strategy])


def sure_of_strategy(
    route: Route, question: Question, reading: Reading, turn: Turn, material: Material | None = None
) -> str:
    is_open = route.choice.basis == Basis.HEURISTIC and len(route.options) > 1
    may_ask = _leaves_it_to_the_model(reading, turn) and kind_of_reply(question, turn, material) == "lesson"
    return "ask the model" if is_open and may_ask else "go on"


def ask_strategy(question: Question, detection: Detection, route: Route, step: Step) -> Route:
    model = chat_model("receiver")
    step.decision = receiver.ask_strategy(question.text, detection.language, route.options, model, step.usage)
    choice = Choice(step.decision, Basis.MODEL, "The heuristic was unsure, so the chat model chose.")
    return Route(choice, route.options, route.last_answer_failed)


def kind_of_reply(question: Question, turn: Turn, material: Material | None = None) -> str:
    if question.intent in RULE_STRATEGIES:
        return question.intent.value
    # Feelings, and feedback on the student's own work, can be answered without a passage.
    # A file is not taken on trust, or "check this" would open the tutor to any subject.
    needs_passages = question.intent in (Intent.CONCEPTUAL, Intent.PROCEDURAL) or question.about_a_file
    declines = turn.enrolment.course.outside_questions == Course.Outside.DECLINE
    return "not covered" if needs_passages and declines and not (material and material.sources) else "lesson"
