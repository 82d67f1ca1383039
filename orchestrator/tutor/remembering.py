"""Nodes that bring in what the tutor knows about the student, and what a turn adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import SecretStr

from agents import secretary
from agents.receiver.topic import find_subject
from agents.secretary import Fact, LookBack, Memory, Wishes
from agents.translator import Detection
from domain.page import Page
from domain.preferences import Preferences
from domain.strategies import DEFAULT_STRATEGIES, RULE_STRATEGIES
from domain.vocabulary import Intent
from knowledge.search import asks_for_example, asks_for_overview
from learners.models import Note
from learners.profile import recalling
from learners.profile.leanings import Value
from learners.profile.notes import notes_of, visible
from learners.profile.preferences import note_requests, settings_of
from learners.profile.switches import taste_and_switches
from orchestrator.engine import Step
from orchestrator.models import Outcome, Turn
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.consulting import Consulted
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.noting import Jottings, jot_down, write_down
from orchestrator.tutor.records import local_time
from orchestrator.tutor.understanding import Embedding, Question

_NEVER_REMEMBERED = (Outcome.SUPPORT, Outcome.WITHHELD, Outcome.FILTERED, Outcome.FAILED)


@dataclass(frozen=True)
class Heard:
    """What a message says about the student or the tutoring, apart from its subject."""

    wishes: Wishes = field(default_factory=Wishes)
    look_back: LookBack | None = None
    facts: list[Fact] = field(default_factory=list)
    only_states_a_fact: bool = False
    asks_to_forget: bool = False

    @property
    def is_about_memory(self) -> bool:
        return self.only_looks_back or self.only_states_a_fact or self.asks_to_forget

    @property
    def only_sets_preferences(self) -> bool:
        return self.wishes.is_all_it_says and bool(self.wishes.standing)

    @property
    def only_looks_back(self) -> bool:
        return self.look_back is not None and self.look_back.is_all_it_says


@dataclass(frozen=True)
class Profile:
    preferences: Preferences = field(default_factory=Preferences)  # for this answer
    memory: str = ""  # for the prompt, a note a line
    jottings: Jottings = field(default_factory=Jottings)  # to keep if the turn ends well
    from_outside: list[SecretStr] = field(default_factory=list)  # what level C tools said of the student

    @property
    def style(self) -> dict[str, Value]:
        return {name: value for name, value in vars(self.preferences).items() if value is not None}


def listen(message: str, turn: Turn, step: Step, attached: Attached | None = None) -> Heard:
    if turn.controls:  # the words are an option's or a button's
        return Heard()
    if secretary.asks_to_forget(message):
        return Heard(asks_to_forget=True)
    facts = secretary.lasting_facts(message)
    is_all = secretary.only_states(message, facts)
    heard = Heard(secretary.hear_wishes(message), secretary.looks_back(message), facts, only_states_a_fact=is_all)
    if attached and attached.is_new:  # the file is the rest of what it says
        heard = Heard(replace(heard.wishes, is_all_it_says=False), facts=facts)
    found = {
        "passing wish": heard.wishes.passing,
        "standing wish": heard.wishes.standing,
        "looks back": heard.look_back,
    }
    step.decision = ", ".join(kind for kind, is_there in found.items() if is_there)
    return heard


def hear_nothing() -> Heard:
    return Heard()


def reframe(message: str, page: Page, question: Question, history: History, heard: Heard) -> Question:
    """The receiver can take "can you draw a table?" for a question about tables."""
    if heard.only_sets_preferences or heard.is_about_memory:
        return Question(Intent.SOCIAL, message, "", message)
    is_in_context = (
        question.follow_up or question.about_a_file or question.about_the_page or question.intent == Intent.PRACTICE
    )
    if is_in_context or heard == Heard() or (page != Page() and asks_for_overview(message)):
        return question
    if not heard.wishes.is_all_it_says:
        return _without_asides(question, history)
    asked = next(iter(history.thread), None)
    if asked and asked.intent not in RULE_STRATEGIES:
        return Question(Intent(asked.intent), asked.message, asked.topic, asked.query, follow_up=True)
    return question if asked or page != Page() else Question(Intent.FOLLOWUP, message, "", message)


def what_it_is_about(heard: Heard) -> str:
    return "preferences" if heard.only_sets_preferences else "memory" if heard.is_about_memory else "the course"


def read_profile(
    question: Question,
    heard: Heard,
    detection: Detection,
    embedding: Embedding,
    history: History,
    turn: Turn,
    step: Step,
    material: Material | None = None,
    approach: Approach | None = None,
    graded: Graded | None = None,
    attached: Attached | None = None,
) -> Profile:
    concept_id = approach.concept_id if approach else None
    teaches = question.intent in DEFAULT_STRATEGIES
    if not (teaches or heard.facts):
        return Profile()
    taste, switches = taste_and_switches(turn.enrolment)
    settings = {name: setting.value for name, setting in settings_of(taste, turn.enrolment.course_id).items()}
    preferences = _preferences({**settings, **heard.wishes.standing, **heard.wishes.passing})
    if not switches.memory:
        step.decision = "memory is off"
        return Profile(preferences)

    notes, now = notes_of(turn.enrolment), local_time(turn)
    earlier = [note for note in notes if note.conversation_id != turn.conversation_id]
    topic, kinds = (material and material.topic) or question.topic, _facts_wanted(question, turn.message)
    vector = embedding.vector if question.query == turn.message else None  # "and why?" means nothing by itself
    cue = recalling.Cue(topic, detection.language, vector, embedding.model, concept_id, kinds)
    recalled = visible(turn.enrolment, recalling.relevant(earlier, cue))
    if heard.look_back and not any(note.kind == Note.Kind.QUESTION for note in recalled):
        recalled += _last_time(visible(turn.enrolment, earlier), heard.look_back, now)
    step.decision = f"notes recalled: {len(recalled)}"
    jottings = jot_down(turn, question, heard.facts, cue, material or Material(), history, notes)
    if graded and graded.is_limited:  # a note would bring the problem into a later prompt that nobody reviews
        jottings = replace(jottings, question=None)
    if attached and attached.files:  # not even its topic leaves the conversation
        jottings = replace(jottings, question=None)
    memory = secretary.for_model([memory_of(note, now) for note in recalled], detection.language)
    return Profile(preferences, memory, jottings)


def add_learner_data(profile: Profile, consulted: Consulted) -> Profile:
    """The only way from a level C tool to an answer: never cited, quoted, cached or stored."""
    return replace(profile, from_outside=consulted.about_the_student)


def no_profile(heard: Heard) -> Profile:
    return Profile(_preferences({**heard.wishes.standing, **heard.wishes.passing}))


def confirm_preferences(heard: Heard, detection: Detection, turn: Turn) -> Answer:
    chosen, wished = taste_and_switches(turn.enrolment)[0].chosen, heard.wishes.standing
    overruled_by = {name: chosen[name] for name, value in wished.items() if chosen.get(name, value) != value}
    accepted = {name: value for name, value in wished.items() if name not in overruled_by}
    return Answer(secretary.confirmation(accepted, overruled_by, detection.language), Outcome.RULE)


def recap(heard: Heard, detection: Detection, turn: Turn) -> Answer:
    now, remembers = local_time(turn), taste_and_switches(turn.enrolment)[1].memory
    if not heard.only_looks_back:
        reply = secretary.about_notes(detection.language, to_forget=heard.asks_to_forget, remembers=remembers)
        return Answer(reply, Outcome.RULE)
    notes = visible(turn.enrolment, notes_of(turn.enrolment))
    earlier = [note for note in notes if note.conversation_id != turn.conversation_id]
    facts = [note for note in earlier if note.kind != Note.Kind.QUESTION]
    memories = [memory_of(note, now) for note in [*_last_time(earlier, heard.look_back, now), *facts]]
    return Answer(secretary.recap(memories, detection.language, remembers=remembers), Outcome.RULE)


def learn_from_turn(turn: Turn, outcome: object, heard: Heard | None, profile: Profile | None) -> None:
    """In the transaction that ends the turn, which only one attempt can commit."""
    if outcome in _NEVER_REMEMBERED:
        return
    if profile:
        write_down(turn, profile.jottings, outcome)
    if heard and (heard.wishes.passing or heard.wishes.standing):
        note_requests(turn.enrolment_id, heard.wishes.passing, heard.wishes.standing, turn.created_at)


def memory_of(note: Note, now: datetime) -> Memory:
    """`now` is in the student's time zone."""
    days_ago = max(0, (now.date() - note.at.astimezone(now.tzinfo).date()).days)
    return Memory(note.kind == Note.Kind.QUESTION, note.text, note.reward, days_ago)


def _without_asides(question: Question, history: History) -> Question:
    rest = secretary.without_asides(question.text)
    if rest == question.text or question.query != question.text:
        return question
    topic = find_subject(rest, question.intent, history.for_receiver()).topic
    return replace(question, topic=topic, query=rest, other_queries=(question.query, *question.other_queries))


def _last_time(notes: list[Note], look_back: LookBack | None, now: datetime) -> list[Note]:
    days_ago = look_back.days_ago if look_back else None
    return recalling.last_time(notes, None if days_ago is None else now - timedelta(days=days_ago))


def _facts_wanted(question: Question, message: str) -> list[str]:
    if question.intent == Intent.MOTIVATIONAL:
        return [Note.Kind.GOAL, Note.Kind.BACKGROUND]
    return [Note.Kind.BACKGROUND] if asks_for_example(message) else []


def _preferences(values: Mapping[str, Any]) -> Preferences:
    return Preferences(**values)
