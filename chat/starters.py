"""What an empty conversation offers: messages that the tutor is known to have an answer for. No model is called."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, islice

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from courses.access import may_use_records
from courses.models import Enrolment
from domain.page import Page
from domain.practice import Wish
from domain.records import Deadline, Occasion
from domain.scaffolding import DEVELOPING_BELOW, HelpLevel
from domain.text import fold
from domain.vocabulary import Language
from knowledge.graph import introduction_of
from knowledge.models import Document
from knowledge.outline import outline
from learners.graded import Asking, recognise
from learners.models import GradedWork
from learners.practice import Outlook
from learners.records.deadlines import own_deadlines
from learners.records.reader import has_records
from orchestrator.tutor.gathering import Searcher

MOST_STARTERS = 4
_TOPICS_TO_TRY = 12
_DAYS_KNOWN_BY_NAME = 6


class Kind(StrEnum):
    PAGE = "page"
    GRADED = "graded"
    DEADLINE = "deadline"
    DUE = "due"
    WEAK = "weak"
    REVIEW = "review"
    TOPIC = "topic"
    QUIZ = "quiz"


@dataclass(frozen=True)
class Starter:
    kind: Kind
    label: str
    reason: str
    message: str
    practise: Wish | None = None


def starters_for(enrolment: Enrolment, page: Page, language: Language, *, ask_moodle: bool) -> list[Starter]:
    """Asking Moodle changes one card at most, and in its place: "What is due?" becomes the next deadline."""
    outlook = Outlook(enrolment)
    searcher = Searcher(outlook.clearance, language, page=page)
    here = list(_on_the_page(outlook, searcher))
    chosen = [*here[:1], *_what_is_due(enrolment, language, ask_moodle), *islice(_to_revisit(outlook, searcher), 1)]
    quiz = [Starter(Kind.QUIZ, _("Quiz me"), _("One question at a time"), _("Quiz me"), Wish())] * bool(outlook.items)
    for starter in chain(here[1:], _topics(outlook, searcher, any_title=not chosen)):
        if len(chosen) + len(quiz) == MOST_STARTERS:
            break
        if not any(fold(starter.label) in fold(other.label) for other in chosen if other.kind != Kind.DEADLINE):
            chosen.append(starter)
    return chosen + quiz


def _on_the_page(outlook: Outlook, searcher: Searcher) -> Iterator[Starter]:
    """Names come from what the gate admits, never from the browser."""
    works = GradedWork.objects.filter(course=outlook.clearance.course_id, module_id=searcher.page.module)
    if searcher.page.module and works.exists():
        if works.filter(kind=GradedWork.Kind.ASSIGNMENT).exists():
            yield from _on_an_assignment(outlook.enrolment, searcher)
        return
    if searcher.page == Page() or not (hits := searcher.overview_of_page().hits):
        return
    if not Document.objects.filter(pk__in=[hit.document_id for hit in hits], in_outline=True).exists():
        return  # such as the course's front page, which has little to summarise
    message, reason = _("Summarise this page"), _("On this page")
    titles = {hit.title for hit in hits}
    label = _("Summarise “{topic}”").format(topic=hits[0].title) if len(titles) == 1 else message
    yield Starter(Kind.PAGE, label, reason, message)
    passages = {hit.passage_id for hit in hits}
    names = (concept.name for concept in outlook.concepts.values() if concept.core and concept.introduction in passages)
    yield from islice(_explanations(Kind.PAGE, reason, names, searcher), 1)


def _on_an_assignment(enrolment: Enrolment, searcher: Searcher) -> Iterator[Starter]:
    """It asks for no more help than the teacher allows."""
    messages = {
        HelpLevel.HINTS: _("Give me a hint for this assignment"),
        HelpLevel.STEPS: _("Help me do this assignment step by step"),
        HelpLevel.FULL: _("Help me with this assignment"),
    }
    match = recognise(enrolment, Asking(messages[HelpLevel.FULL], module_id=searcher.page.module))
    if match and match.title:
        yield Starter(Kind.GRADED, messages[match.help_level], match.title, messages[match.help_level])


def _what_is_due(enrolment: Enrolment, language: Language, ask_moodle: bool) -> Iterator[Starter]:
    if enrolment.role != Enrolment.Role.STUDENT or not (has_records(enrolment) and may_use_records(enrolment)):
        return
    records, now = own_deadlines(enrolment, language) if ask_moodle else None, timezone.now()
    deadlines = (records and records.deadlines) or []
    if coming := next((each for each in deadlines if each.at > now and each.occasion != Occasion.OPENS), None):
        message = _("When is “{name}” due?").format(name=coming.activity.name)
        yield Starter(Kind.DEADLINE, coming.activity.name, _when(coming, enrolment), message)
    else:
        yield Starter(Kind.DUE, _("What is due?"), _("Your deadlines in Moodle"), _("What assignments are due?"))


def _when(deadline: Deadline, enrolment: Enrolment) -> str:
    day = timezone.localdate(deadline.at, enrolment.time_zone)
    days_left = (day - timezone.localdate(timezone=enrolment.time_zone)).days
    if days_left < 2:
        return _("Due tomorrow") if days_left else _("Due today")
    named = date_format(day, "l" if days_left <= _DAYS_KNOWN_BY_NAME else "MONTH_DAY_FORMAT")
    return _("Due {day}").format(day=named)


def _to_revisit(outlook: Outlook, searcher: Searcher) -> Iterator[Starter]:
    known = sorted((standing.probability, pk) for pk, standing in outlook.standings.items() if pk in outlook.concepts)
    weak = (outlook.concepts[pk].name for mastery, pk in known if mastery < DEVELOPING_BELOW)
    yield from _explanations(Kind.WEAK, _("Worth another look"), weak, searcher)
    for concept in outlook.in_course_order:
        if concept.id in outlook.due:
            message = _("Practise “{concept}”").format(concept=concept.name)
            yield Starter(Kind.REVIEW, message, _("Due for review"), message, Wish(concept=concept.id))


def _topics(outlook: Outlook, searcher: Searcher, *, any_title: bool) -> Iterator[Starter]:
    """A title that names no concept is the last resort: "Extra reading" is taken for a request for links."""
    titles = [title for title in outline(outlook.clearance, _TOPICS_TO_TRY) if "?" not in title]
    telling = [title for title in titles if any(introduction_of(outlook.clearance, title, each) for each in Language)]
    central = [concept.name for concept in outlook.concepts.values() if concept.core][:_TOPICS_TO_TRY]
    safest = titles if any_title and not (telling or central) else telling
    yield from _explanations(Kind.TOPIC, _("Explain this topic"), safest, searcher, are_titles=True)
    yield from _explanations(Kind.TOPIC, _("A key concept"), central, searcher)


def _explanations(
    kind: Kind, reason: str, names: Iterable[str], searcher: Searcher, *, are_titles: bool = False
) -> Iterator[Starter]:
    for name in names:
        message = _("Explain “{topic}”").format(topic=name)
        if searcher.find(message).covered:
            yield Starter(kind, name if are_titles else message, reason, message)
