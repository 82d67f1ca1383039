"""Nodes that tell whether a message is a move in practice, before it is taken for a question or for feedback."""

from dataclasses import dataclass
from enum import StrEnum

from agents import coach
from agents.coach import Saying
from agents.receiver import Reading
from agents.translator import Detection
from domain.exercises import (
    Kind,
    Response,
    is_foreseen,
    is_statement,
    mark,
    may_be_right,
    read_late_response,
    read_response,
)
from domain.practice import GivenAnswer, OfferKind, Scope, load_controls
from domain.scaffolding import Scaffold
from domain.vocabulary import Intent, Language
from learners.models import PosedExercise
from learners.practice import Outlook
from orchestrator.models import Turn
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.history import History
from orchestrator.tutor.pointers import asks_where_to_begin
from orchestrator.tutor.remembering import Heard
from orchestrator.tutor.understanding import course_language

TURNS_OF_A_PAUSE = 3


class Act(StrEnum):
    NONE = "not practice"
    ANSWER = "answer"
    UNREADABLE = "unreadable answer"
    HINT = "hint"
    SKIP = "skip"
    POSE = "pose"
    STOP = "stop"
    MASTERY = "ask about mastery"


@dataclass(frozen=True)
class Move:
    act: Act = Act.NONE
    posed: PosedExercise | None = None  # the question at hand, also when the message does something else
    response: Response | None = None  # an answer without one is "I don't know"
    scope: Scope | None = None  # of the question to pose, unless the message's own words are to tell
    pitch: Scaffold | None = None
    with_hint: bool | None = None  # None leaves it to the student's scaffold
    by_controls: bool = False
    is_late: bool = False  # an answer that came after other talk

    @property
    def exercise(self) -> PosedExercise:
        assert self.posed
        return self.posed


_ON_AN_OPEN_QUESTION = {Saying.HINT: Act.HINT, Saying.SKIP: Act.SKIP, Saying.GIVE_UP: Act.ANSWER, Saying.STOP: Act.STOP}
_PITCHES = {Saying.ANOTHER: None, Saying.HARDER: Scaffold.CHALLENGE, Saying.EASIER: Scaffold.WORKED}
_OWN_BUSINESS = (Intent.MOTIVATIONAL, Intent.ADMINISTRATIVE, Intent.PLAN, Intent.PRACTICE)


def read_move(
    message: str, reading: Reading, heard: Heard, history: History, turn: Turn, attached: Attached | None = None
) -> Move:
    controls = load_controls(turn.controls)
    if controls.answer:
        return _by_controls(controls.answer, turn)
    posed, offer = _unanswered(history, turn), history.offer
    if controls.practise:
        concept = controls.practise.concept
        goes_on = offer and concept == (offer.concept and offer.concept.id)
        return Move(Act.POSE, posed, scope=offer.scope if offer and goes_on else Scope.of(concept), by_controls=True)
    if controls.plan or history.gave_support_lately:  # after support, "I give up" may be about something else
        return Move(posed=posed)
    if attached and attached.is_new:  # the words are about the file
        return Move(posed=posed)
    if offer and offer.kind is OfferKind.CHECK and not history.turns[-1].practice.ending:
        offer = None  # only a button made it, so a typed "yes" answers the reply's own question
    if posed and posed.is_open and _is_at_hand(posed, history) and asks_where_to_begin(message):
        return Move(Act.HINT, posed)
    saying = coach.saying_in(message)
    if posed and (move := _on_open_question(message, saying, posed, reading, heard, history, turn)):
        return move
    if coach.asks_about_mastery(message) is not None:
        return Move(Act.MASTERY, posed)
    if saying in _PITCHES and (scope := _scope_in_progress(history, posed)):
        return Move(Act.POSE, posed, scope=scope, pitch=_PITCHES[saying])
    if offer and saying is Saying.YES:
        return Move(Act.POSE, posed, scope=offer.scope)
    if posed and _is_at_hand(posed, history) and _is_a_failed_attempt(message, saying, reading, heard):
        return Move(Act.UNREADABLE, posed)
    return Move(Act.STOP if offer and saying in (Saying.NO, Saying.STOP) else Act.NONE, posed)


def is_practice(move: Move) -> str:
    return "go on" if move.act is Act.NONE else "practice"


def act_of(move: Move) -> Act:
    return move.act


def keep_language(move: Move, detection: Detection, history: History, turn: Turn) -> Detection:
    """An answer is in the question's language, and a button's words are the page's."""
    if history.turns and (move.response or move.by_controls or move.act is Act.UNREADABLE):
        return Detection(Language.from_code(history.turns[-1].language, course_language(turn)), confidence=1)
    return Detection(course_language(turn), confidence=1) if move.response else detection


def _by_controls(given: GivenAnswer, turn: Turn) -> Move:
    posed = turn.enrolment.exercises.get(pk=given.exercise)
    if given.skip:
        return Move(Act.SKIP, posed, by_controls=True)
    response = _response_in(given, posed)
    if response is None or (given.text and not mark(posed.exercise, response).correct):
        saying = coach.saying_in(given.text)
        if saying in (Saying.HINT, Saying.GIVE_UP):
            return Move(_ON_AN_OPEN_QUESTION[saying], posed, by_controls=True)
    return Move(Act.ANSWER if response else Act.UNREADABLE, posed, response, by_controls=True)


def _response_in(given: GivenAnswer, posed: PosedExercise) -> Response | None:
    exercise = posed.exercise
    options, prompts = ({each.id for each in shown} for shown in (exercise.options, exercise.prompts))
    if given.text:
        is_term = exercise.kind is Kind.SHORT and not may_be_right(exercise, given.text)
        return Response(text=given.text) if is_term else read_response(exercise, given.text)
    if given.pairs:
        fits = given.pairs.keys() <= prompts and set(given.pairs.values()) <= options
        return Response(pairs=given.pairs) if fits else None
    chosen = list(dict.fromkeys(given.options))
    fits = not prompts and set(chosen) <= options and (exercise.multiple or len(chosen) == 1)
    return Response(options=chosen) if fits else None


def _unanswered(history: History, turn: Turn) -> PosedExercise | None:
    """The conversation's last question, as it stood before any earlier attempt at this turn."""
    latest = next((past.practice.exercise for past in reversed(history.turns) if past.practice.card), None)
    posed = turn.enrolment.exercises.filter(pk=latest).first() if latest else None
    return posed if posed and (posed.state == PosedExercise.State.OPEN or posed.closed_by == turn.pk) else None


def _on_open_question(
    message: str,
    saying: Saying | None,
    posed: PosedExercise,
    reading: Reading,
    heard: Heard,
    history: History,
    turn: Turn,
) -> Move | None:
    exercise = posed.exercise
    is_at_hand = _is_at_hand(posed, history)
    if response := (read_response if is_at_hand else read_late_response)(exercise, message):
        # "pass" and "continue" are moves, but also answers in a course on Python.
        is_sure = exercise.options or mark(exercise, response).score
        is_other_talk = saying is not None or _is_a_wish(heard)
        if is_sure or (not is_other_talk and (is_foreseen(exercise, message) or _is_a_guess(message, posed, turn))):
            return Move(Act.ANSWER, posed, response, is_late=not is_at_hand)
    # When the tutor has asked something since, "I don't know" answers that.
    answers_the_tutor = saying is Saying.GIVE_UP and not is_at_hand and history.turns[-1].reply.endswith("?")
    if saying in _ON_AN_OPEN_QUESTION and not answers_the_tutor:
        return Move(_ON_AN_OPEN_QUESTION[saying], posed)
    # Explaining a question whose answer is the name of its concept would be answering it.
    is_lost = saying is Saying.WHY or coach.part_meant(message) == ""
    is_lost = is_lost or (saying is None and reading.intent == Intent.FOLLOWUP and not is_statement(message))
    return Move(Act.HINT, posed) if is_at_hand and is_lost and posed.concept_is_secret else None


def _is_at_hand(posed: PosedExercise, history: History) -> bool:
    return history.turns[-1].practice.exercise == posed.pk


def _is_a_wish(heard: Heard) -> bool:
    return heard.wishes.is_all_it_says or heard.only_looks_back


def _is_a_guess(message: str, posed: PosedExercise, turn: Turn) -> bool:
    """Words that the key does not foresee are a wrong answer only if they are put as one, or belong to the course."""
    if posed.exercise.kind is not Kind.SHORT or coach.claims_to_answer(message):
        return True
    return Outlook(turn.enrolment).is_course_talk(message, course_language(turn))


def _is_a_failed_attempt(message: str, saying: Saying | None, reading: Reading, heard: Heard) -> bool:
    has_own_business = reading.intent in _OWN_BUSINESS and not reading.unsure
    is_move = saying not in (None, Saying.YES, Saying.NO)
    return is_statement(message) and not (is_move or has_own_business or _is_a_wish(heard))


def _scope_in_progress(history: History, posed: PosedExercise | None) -> Scope | None:
    """Practice goes on after a short pause for an explanation. Later, "another" may mean another example."""
    for past in reversed(history.turns[-TURNS_OF_A_PAUSE:]):
        if past.practice.offer and past.practice.offer.kind is not OfferKind.CHECK:
            return past.practice.offer.scope
        if posed and past.practice.exercise == posed.pk:
            return Scope(**posed.scope)
    return None
