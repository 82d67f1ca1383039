"""Turning a message into a question that can be searched, with the help of the conversation and the open page."""

from dataclasses import dataclass, replace

from agents import receiver
from agents.receiver import Reading
from domain.page import Page
from domain.scaffolding import Scaffold
from domain.strategies import RULE_STRATEGIES
from domain.units import unit_mentioned
from domain.vocabulary import Intent
from knowledge.search import asks_for_overview
from orchestrator.tutor import pointers
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.focusing import speaks_of_an_attachment
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question

_LEAVES_A_TASK = (Scaffold.HINTS, Scaffold.SOCRATIC, Scaffold.CHALLENGE)
_MAY_BE_AN_ATTEMPT = (Intent.CONCEPTUAL, Intent.PROCEDURAL, Intent.REVIEW)


@dataclass(frozen=True)
class LastLesson:
    """The last answer that came from the material."""

    message: str
    topic: str
    query: str
    texts: list[str]  # the reply, and the passages behind it


def frame_question(
    message: str, page: Page, reading: Reading, history: History, attached: Attached | None = None
) -> Question:
    if attached is None and speaks_of_an_attachment(message):
        return Question(Intent.FOLLOWUP, message, "", message, lacks_its_file=True)
    first, last = next(iter(history.thread), None), history.last_lesson
    asked = Question(Intent(first.intent), first.message, first.topic, first.query) if first else None
    lesson = LastLesson(last.message, last.topic, last.query, [last.reply, *last.excerpts]) if last else None
    left_to_them = bool(history.turns) and history.turns[-1].scaffold in _LEAVES_A_TASK
    if asked and left_to_them and reading.intent in _MAY_BE_AN_ATTEMPT and pointers.is_statement(message):
        return Question(Intent.REVIEW, message, asked.topic, asked.query)
    return frame(message, page, reading, asked, lesson)


def frame(message: str, page: Page, reading: Reading, asked: Question | None, lesson: LastLesson | None) -> Question:
    """`asked` is the last question that was not a follow-up."""
    has_page, unit = page != Page(), unit_mentioned(message)
    if asked and pointers.only_wants_it_explained(message):
        return replace(asked, follow_up=True)
    if (has_page or unit) and asks_for_overview(message):
        return Question(Intent.CONCEPTUAL, message, "", message, other_queries=() if unit else (page.title,))
    if has_page and pointers.is_about_the_page(message):
        return Question(
            Intent.CONCEPTUAL, message, page.title, asked.query if asked else page.title, about_the_page=True
        )
    if not unit and (goal := pointers.goal_of_prerequisites(message)):
        goal = goal if pointers.named_words(goal) or not asked else asked.topic
        return Question(Intent.CONCEPTUAL, message, goal, goal, wants_prerequisites=True)
    if unit and reading.intent in (Intent.PRACTICE, Intent.PLAN):
        return Question(reading.intent, message, unit, unit)
    if asked and lesson and (question := _building_on(message, reading, asked, lesson)):
        return question
    goes_on = asked and asked.intent in _MAY_BE_AN_ATTEMPT and pointers.asks_where_to_begin(message)
    if asked and (goes_on or reading.intent == Intent.FOLLOWUP):
        return Question(asked.intent, asked.text, asked.topic, asked.query, follow_up=True)
    if reading.intent == Intent.FOLLOWUP and has_page:
        return Question(Intent.CONCEPTUAL, message, page.title, page.title, about_the_page=True)

    topic = (reading.topic or page.title) if reading.leans_on_history else reading.topic
    query = topic if reading.leans_on_history and topic else message
    others = (*receiver.narrower_queries(query, topic), *_carrying_on(message, reading, lesson))
    leans_on_the_page = has_page and reading.leans_on_history and not asked and not pointers.named_words(message)
    return Question(reading.intent, message, topic, query, other_queries=others, about_the_page=leans_on_the_page)


def _building_on(message: str, reading: Reading, asked: Question, lesson: LastLesson) -> Question | None:
    """Of a short message that asks something new about the last answer."""
    intent = asked.intent if reading.intent == Intent.FOLLOWUP else reading.intent
    if RULE_STRATEGIES.keys() & {intent, asked.intent}:
        return None
    if item := pointers.item_meant(message, lesson.message, lesson.topic, lesson.texts):
        return Question(intent, message, item, item, other_queries=(f"{lesson.topic} {item}", lesson.query))
    if (deeper := pointers.deeper_question(message)) and asked.topic:
        return replace(asked, query=f"{deeper} {asked.topic}", follow_up=True, other_queries=(asked.query,))
    if pointers.leaves_subject_unsaid(message) and lesson.topic:
        query = " ".join([*pointers.named_words(message), lesson.topic])
        return Question(intent, message, lesson.topic, query, other_queries=(lesson.query,))
    if subject := pointers.new_subject(message):
        topic = reading.topic if reading.leans_on_history and reading.intent == intent else f"{lesson.topic} {subject}"
        others = (message, *_carrying_on(message, reading, lesson))
        return Question(intent, message, topic, topic, other_queries=others, new_subject=subject)
    return None


def _carrying_on(message: str, reading: Reading, lesson: LastLesson | None) -> list[str]:
    if lesson is None or reading.intent in RULE_STRATEGIES:
        return []
    return [lesson.query] if receiver.carries_on(message, "\n".join([lesson.message, *lesson.texts])) else []
