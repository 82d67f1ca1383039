"""Nodes that answer a request for a learning path."""

from dataclasses import dataclass, replace

from django.db import transaction

from agents import guide
from agents.receiver import Reading
from agents.receiver.topic import find_subject
from agents.synthesis import Bibliography
from agents.translator import Detection
from courses.access import clearance_of
from domain.paths import MOST_STEPS, Wish
from domain.practice import load_controls
from domain.records import Deadline
from domain.units import unit_mentioned
from domain.vocabulary import Intent
from knowledge.graph import introduction_of
from learners.paths import keeping
from learners.paths.showing import ShownPath
from orchestrator.engine import Node, Step, Switch
from orchestrator.engine.graph import BaseNode
from orchestrator.models import Outcome, Turn
from orchestrator.paths import making
from orchestrator.paths.adapting import up_to_date
from orchestrator.paths.flow import Charted, Commission, path_nodes
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.history import History
from orchestrator.tutor.teaching import stylist_of
from orchestrator.tutor.understanding import Question, course_language
from storage.leases import Lease

FEWEST_TO_REPLAN = 3  # places beside the finished steps; with fewer, a new path begins
_TAUGHT = (Intent.CONCEPTUAL, Intent.PROCEDURAL)


@dataclass(frozen=True)
class Brief:
    """What is to become of the student's path."""

    wish: Wish
    goes_on: bool = False  # the current path keeps its finished steps
    stands: ShownPath | None = None  # nothing new was asked, so this is the answer


def reframe(message: str, question: Question, reading: Reading, history: History, turn: Turn) -> Question:
    """The receiver takes a few questions on the material for a request to plan, and a bare "20 minutes" for none."""
    if controls := load_controls(turn.controls).plan:
        return Question(Intent.PLAN, message, controls.goal, message)
    if question.intent != Intent.PLAN and not _follows_a_path(history):
        return question
    request = guide.read_request(message)
    if question.intent == Intent.PRACTICE and not reading.unsure:
        return question
    if question.intent != Intent.PLAN or question.follow_up:
        says_more = (request.minutes and not request.other_subjects) or (request.afresh and request.names_nothing)
        return Question(Intent.PLAN, message, request.goal, message) if says_more else question
    if request.is_firm or request.is_personal or request.minutes or not _subjects_taught(request, turn):
        return question
    intent = reading.runner_up if reading.runner_up in _TAUGHT else Intent.CONCEPTUAL
    return Question(intent, message, find_subject(message, intent, history.for_receiver()).topic, message)


def is_beyond_doubt(message: str, question: Question, turn: Turn) -> str:
    """Otherwise it may yet turn out to be about Moodle's dates."""
    if question.intent != Intent.PLAN:
        return "go on"
    request = guide.read_request(message)
    return "a path" if turn.controls or request.is_firm or request.minutes else "go on"


def settle(message: str, question: Question, detection: Detection, history: History, turn: Turn, step: Step) -> Brief:
    path = None if turn._state.adding else up_to_date(turn.enrolment)
    at_work = path if path and path.to_do else None
    wish, afresh = _wish(message, question, history, turn, at_work)
    if at_work is None or afresh or wish.goal.casefold() != at_work.goal.casefold():
        step.decision = "a new path"
        return Brief(wish)
    is_retried = turn.enrolment.paths.filter(planned_in=turn.pk).exists()
    is_translated = turn.enrolment.paths.filter(pk=at_work.id, language=detection.language).exists()
    lifts_the_limit = bool(turn.controls) and at_work.minutes_available is not None
    if not is_retried and (question.follow_up or (is_translated and not wish.minutes and not lifts_the_limit)):
        step.decision = "the path stands"
        return Brief(wish, stands=at_work)
    goes_on = len(at_work.steps) - len(at_work.to_do) <= MOST_STEPS - FEWEST_TO_REPLAN
    step.decision = "the rest is planned again" if goes_on else "a new path"
    return Brief(wish, goes_on)


def needs_planning(brief: Brief) -> str:
    return "it stands" if brief.stands else "plan"


def read_deadlines(detection: Detection, turn: Turn) -> list[Deadline]:
    return making.coming_deadlines(turn.enrolment, detection.language)


def no_deadlines() -> list[Deadline]:
    return []


def recommend(brief: Brief, deadlines: list[Deadline], detection: Detection, turn: Turn, step: Step) -> Commission:
    groundwork = making.groundwork_for(turn.enrolment, brief.wish, detection.language, deadlines, goes_on=brief.goes_on)
    step.decision = f"candidates: {len(groundwork.candidates)}"
    return Commission(groundwork, detection.language)


def keep(
    brief: Brief,
    commission: Commission,
    charted: Charted,
    deadlines: list[Deadline],
    detection: Detection,
    turn: Turn,
    lease: Lease,
) -> Answer:
    groundwork, language = commission.groundwork, commission.language
    if turn._state.adding:  # a rehearsal
        lines = [
            guide.Line(each.candidate.resource.title, "", "", int(each.minutes), each.part, each.parts, each.reason)
            for each in charted.plan.steps
        ]
        return Answer(guide.path_reply(lines, charted.plan.reason, "", 0, language, is_new=True), Outcome.RULE)
    current = keeping.current_path(turn.enrolment)
    # A request that leads nowhere must not cost the student the path that they have.
    if (
        current
        and current.steps.filter(done_by="").exists()
        and not (charted.plan.steps and groundwork.goal_is_covered)
    ):
        return Answer(guide.nothing_new(language, goal_is_covered=groundwork.goal_is_covered), Outcome.RULE)
    with transaction.atomic():
        lease.write()
        making.keep_asked_path(turn.enrolment, turn.pk, charted, groundwork, language, deadlines, goes_on=brief.goes_on)
    path = up_to_date(turn.enrolment)
    assert path
    return _reply(path, detection, turn, is_new=True)


def recall(brief: Brief, question: Question, detection: Detection, turn: Turn, lease: Lease) -> Answer:
    assert brief.stands
    with transaction.atomic():
        lease.write()
        keeping.mark_seen(turn.enrolment, seen=True)
    path = brief.stands
    if question.follow_up:  # such as "why?"
        path = replace(path, reason=f"{path.diagnosis.summary} {path.reason}")
    return _reply(path, detection, turn, is_new=False)


def planning_nodes(*, then: str, moodle_seconds: float) -> dict[str, BaseNode]:
    """They start at `study_plan`, and give the `answer`."""
    return {
        "study_plan": Node(settle, gives="brief", retries=1, then="needs_planning"),
        "needs_planning": Switch(needs_planning, cases={"plan": "deadlines", "it stands": "recall_path"}),
        "deadlines": Node(
            read_deadlines, gives="deadlines", timeout=moodle_seconds, on_error="no_deadlines", then="recommend"
        ),
        "no_deadlines": Node(no_deadlines, gives="deadlines", then="recommend"),
        "recommend": Node(recommend, gives="commission", retries=1, then="path_budget"),
        **path_nodes(then="keep_path"),
        "keep_path": Node(keep, gives="answer", retries=1, then=then),
        "recall_path": Node(recall, gives="answer", retries=1, then=then),
    }


def _follows_a_path(history: History) -> bool:
    return any(past.intent == Intent.PLAN for past in history.about_a_subject[-1:])


def _wish(
    message: str, question: Question, history: History, turn: Turn, at_work: ShownPath | None
) -> tuple[Wish, bool]:
    """With whether to start afresh. A typed message changes the goal of a path at work only if it plainly means to."""
    if controls := load_controls(turn.controls).plan:
        return Wish(controls.goal, controls.minutes), False
    request = guide.read_request(message)
    goal = request.goal or ", ".join(_subjects_taught(request, turn))
    means_it = request.is_firm or request.minutes or request.afresh or _follows_a_path(history)
    if at_work and not request.afresh and not (goal and means_it and not question.follow_up):
        goal = at_work.goal
    return Wish(goal, request.minutes), request.afresh


def _subjects_taught(request: guide.Request, turn: Turn) -> list[str]:
    clearance, language = clearance_of(turn.enrolment), course_language(turn)
    named = filter(None, [request.goal, *request.other_subjects])
    return [each for each in named if unit_mentioned(each) or introduction_of(clearance, each, language)]


def _reply(path: ShownPath, detection: Detection, turn: Turn, *, is_new: bool) -> Answer:
    bibliography = Bibliography(stylist_of(turn, detection))
    lines = [
        guide.Line(
            step.title, step.start.url, bibliography.mark_reading("", step.start),
            step.minutes, step.part, step.parts, step.reason,
        )
        for step in path.to_do
    ]  # fmt: skip
    done = len(path.steps) - len(lines)
    paragraphs = guide.path_reply(lines, path.reason, path.goal, done, detection.language, is_new=is_new)
    return Answer(paragraphs, Outcome.RULE, bibliography.citations, path_id=path.id)
