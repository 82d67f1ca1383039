"""Nodes that answer a request for a learning path."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from agents import guide
from agents.receiver import Reading
from agents.receiver.topic import find_subject
from agents.synthesis import Bibliography
from agents.translator import Detection, detect_language
from courses.access import clearance_of
from domain.paths import MOST_STEPS, Wish
from domain.practice import load_controls
from domain.records import Deadline
from domain.vocabulary import Intent, Language
from learners.models import LearningPath
from learners.paths import keeping
from learners.paths.showing import ShownPath
from orchestrator.engine import Node, Step, Switch
from orchestrator.engine.graph import BaseNode
from orchestrator.models import Outcome, Turn
from orchestrator.paths import making
from orchestrator.paths.adapting import up_to_date
from orchestrator.paths.flow import Charted, Commission, path_nodes
from orchestrator.paths.goals import Aims, aims_of, is_named_in_course, resources_on
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.history import History
from orchestrator.tutor.teaching import stylist_of
from orchestrator.tutor.understanding import Question, course_language
from storage.leases import Lease

FEWEST_TO_REPLAN = 3  # places beside the finished steps; with fewer, a new path begins
OVERRUN = timedelta(minutes=30)  # past the time that they gave, while it is still the same sitting
_TAUGHT = (Intent.CONCEPTUAL, Intent.PROCEDURAL)


@dataclass(frozen=True)
class Brief:
    """What is to become of the student's path."""

    wish: Wish
    remarks: guide.Remarks
    unwanted: frozenset[str] = frozenset()  # keys of resources
    goes_on: bool = False  # the current path keeps its finished steps
    stands: ShownPath | None = None  # nothing new was asked, so this is the answer
    is_explained: bool = False  # they ask why


def reframe(message: str, question: Question, reading: Reading, history: History, turn: Turn) -> Question:
    """The receiver takes a few questions on the material for a request to plan, and a bare "20 minutes" for none."""
    if controls := load_controls(turn.controls).plan:
        return Question(Intent.PLAN, message, controls.goal, message)
    if guide.asks_why(message) and not turn._state.adding and keeping.current_path(turn.enrolment):
        return Question(Intent.PLAN, message, "", message)
    if question.intent != Intent.PLAN and not _follows_a_path(history):
        return question
    request = guide.read_request(message)
    if question.intent == Intent.PRACTICE and not reading.unsure:
        return question
    if question.intent != Intent.PLAN or question.follow_up:
        return Question(Intent.PLAN, message, "", message) if _says_more(request, turn) else question
    if request.is_firm or request.is_personal or request.minutes or not _any_taught(request.subjects, turn):
        return question
    intent = reading.runner_up if reading.runner_up in _TAUGHT else Intent.CONCEPTUAL
    return Question(intent, message, find_subject(message, intent, history.for_receiver()).topic, message)


def is_beyond_doubt(message: str, question: Question, turn: Turn) -> str:
    """Otherwise it may yet turn out to be about Moodle's dates."""
    if question.intent != Intent.PLAN:
        return "go on"
    if turn.controls:
        return "a button"
    request = guide.read_request(message)
    return "a path" if request.is_firm or request.minutes is not None or guide.asks_why(message) else "go on"


def button_language(message: str, history: History, turn: Turn) -> Detection:
    """A button's words are the page's. They switch no conversation, and only a whole sentence sets a new one's."""
    if history.turns:
        return Detection(Language.from_code(history.turns[-1].language, course_language(turn)), confidence=1)
    return detect_language(message, course_language(turn))


def settle(message: str, question: Question, detection: Detection, history: History, turn: Turn, step: Step) -> Brief:
    path = None if turn._state.adding else up_to_date(turn.enrolment)
    if path and not turn.controls and guide.asks_why(message):
        step.decision = "the path is explained"
        return Brief(Wish(), guide.Remarks(), stands=path, is_explained=True)
    at_work, request = path if path and path.to_do else None, _request(message, turn)
    aims = aims_of(turn.enrolment, request.subjects, detection.language)
    means_it = request.is_firm or request.minutes or request.afresh or _follows_a_path(history)
    if at_work and (question.follow_up or not means_it):  # a question on "planning" must not replace a path
        aims = Aims()
    is_lost = bool(aims.not_found and not aims.goal)
    is_wide = not (aims.goal or is_lost or question.follow_up) and (request.is_broad or request.afresh)
    goal = aims.goal or ("" if is_wide else _goal_to_keep(at_work, aims, detection.language, turn))
    remarks = guide.Remarks(aims.not_found, keeps_goal=not aims.goal, minutes=request.minutes)
    brief = Brief(Wish(goal, request.minutes or None), remarks, aims.unwanted)
    if at_work is None or (not is_lost and (request.afresh or goal.casefold() != at_work.goal.casefold())):
        step.decision = "a new path"
        return brief
    stored = turn.enrolment.paths.get(pk=at_work.id)
    lifts_the_limit = stored.minutes_available and (turn.controls or is_wide or _sitting_is_over(stored))
    is_changed = brief.wish.minutes or aims.unwanted or lifts_the_limit or stored.language != detection.language
    if stored.planned_in != turn.pk and (question.follow_up or is_lost or not is_changed):
        step.decision = "the path stands"
        return replace(brief, stands=at_work, remarks=replace(remarks, earlier_minutes=stored.minutes_available))
    goes_on = len(at_work.steps) - len(at_work.to_do) <= MOST_STEPS - FEWEST_TO_REPLAN
    step.decision = "the rest is planned again" if goes_on else "a new path"
    return replace(brief, goes_on=goes_on)


def needs_planning(brief: Brief) -> str:
    return "it stands" if brief.stands else "plan"


def read_deadlines(detection: Detection, turn: Turn) -> list[Deadline]:
    return making.coming_deadlines(turn.enrolment, detection.language)


def no_deadlines() -> list[Deadline]:
    return []


def recommend(brief: Brief, deadlines: list[Deadline], detection: Detection, turn: Turn, step: Step) -> Commission:
    groundwork = making.groundwork_for(
        turn.enrolment, brief.wish, detection.language, deadlines, goes_on=brief.goes_on, unwanted=brief.unwanted
    )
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
        return Answer(
            guide.path_reply(lines, charted.plan.reason, "", 0, language, brief.remarks, is_new=True), Outcome.RULE
        )
    # A request that leads nowhere must not cost the student the path that they have.
    if not charted.plan.steps and (current := up_to_date(turn.enrolment)) and current.to_do:
        kept = _reply(current, guide.Remarks(keeps_goal=True), detection, turn, is_new=False)
        return replace(kept, paragraphs=[guide.nothing_new(language), *kept.paragraphs])
    with transaction.atomic():
        lease.write()
        making.keep_asked_path(turn.enrolment, turn.pk, charted, groundwork, language, deadlines, goes_on=brief.goes_on)
    path = up_to_date(turn.enrolment)
    assert path
    has_more = bool(brief.wish.minutes) and making.has_more_beyond(turn.enrolment, charted, groundwork)
    return _reply(path, replace(brief.remarks, has_more=has_more), detection, turn, is_new=True)


def recall(brief: Brief, question: Question, detection: Detection, turn: Turn, lease: Lease) -> Answer:
    assert brief.stands
    with transaction.atomic():
        lease.write()
        keeping.mark_seen(turn.enrolment, seen=True)
    path = brief.stands
    if brief.is_explained:
        texts, was_offered = [path.diagnosis.summary, path.reason], path.origin == LearningPath.Origin.OFFERED
        reply = guide.why_this_path(path.goal, texts, detection.language, was_offered=was_offered)
        return Answer(reply, Outcome.RULE, path_id=path.id)
    if question.follow_up:  # such as "why?"
        path = replace(path, reason=f"{path.diagnosis.summary} {path.reason}")
    return _reply(path, brief.remarks, detection, turn, is_new=False)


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


def _says_more(request: guide.Request, turn: Turn) -> bool:
    """After a path: it gives a time or asks for another path, and is no question on the material."""
    if request.afresh or (request.is_broad and request.is_firm):
        return not _any_taught(request.subjects, turn)
    asides = [each for each in request.subjects if each.role is guide.Role.MENTIONED]
    return request.minutes is not None and (not asides or (request.is_personal and not _any_taught(asides, turn)))


def _any_taught(subjects: Sequence[guide.Subject], turn: Turn) -> bool:
    clearance, wanted = clearance_of(turn.enrolment), (each for each in subjects if each.role is not guide.Role.BEHIND)
    return any(is_named_in_course(turn.enrolment, clearance, each.words) for each in wanted)


def _request(message: str, turn: Turn) -> guide.Request:
    if not (controls := load_controls(turn.controls).plan):
        return guide.read_request(message)
    goal = controls.goal.strip()
    subjects = (guide.Subject(goal, guide.Role.STATED),) if goal else ()
    return guide.Request(subjects, controls.minutes, is_firm=True, is_broad=not goal)


def _goal_to_keep(at_work: ShownPath | None, aims: Aims, language: Language, turn: Turn) -> str:
    """The earlier one, unless most of it is what they now want left out."""
    if not (at_work and at_work.goal):
        return ""
    own = resources_on(turn.enrolment, clearance_of(turn.enrolment), at_work.goal, language) if aims.unwanted else set()
    return "" if len(own & aims.unwanted) > len(own) / 2 else at_work.goal


def _sitting_is_over(path: LearningPath) -> bool:
    return timezone.now() > path.planned_at + timedelta(minutes=path.minutes_available or 0) + OVERRUN


def _reply(path: ShownPath, remarks: guide.Remarks, detection: Detection, turn: Turn, *, is_new: bool) -> Answer:
    bibliography = Bibliography(stylist_of(turn, detection))
    lines = [
        guide.Line(
            step.title, step.start.url, bibliography.mark_reading("", step.start),
            step.minutes, step.part, step.parts, step.reason,
        )
        for step in path.to_do
    ]  # fmt: skip
    done = len(path.steps) - len(lines)
    paragraphs = guide.path_reply(lines, path.reason, path.goal, done, detection.language, remarks, is_new=is_new)
    return Answer(paragraphs, Outcome.RULE, bibliography.citations, path_id=path.id)
