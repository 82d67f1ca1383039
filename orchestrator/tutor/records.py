"""Nodes that read the student's own records in Moodle."""

from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from agents import moodle
from agents.moodle import Enquiry, Report, Topic
from agents.translator import Detection
from courses.access import may_use_records
from courses.previews import is_treated_as_student
from domain.page import Page
from domain.records import Records
from domain.strategies import agents_of
from domain.vocabulary import Intent
from learners.records import RecordsReader, has_records
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.history import History
from orchestrator.tutor.routing import Route
from orchestrator.tutor.understanding import Question
from toolbox import audit

PROGRESS = Enquiry((Topic.PROGRESS,))


def known_to_moodle(question: Question, turn: Turn, attached: Attached | None = None) -> str:
    if attached and attached.files and question.intent != Intent.ADMINISTRATIVE:  # "check my assignment"
        return "go on"
    return "has records" if not question.lacks_its_file and has_records(turn.enrolment) else "go on"


def read_enquiry(message: str, page: Page, question: Question, history: History, step: Step) -> Enquiry:
    """An enquiry with no topics unless the turn is administrative or about progress."""
    earlier = _last_enquiry(history)
    enquiry = moodle.read_enquiry(message, earlier, page.module)
    if question.follow_up and not enquiry.firm:
        enquiry = replace(earlier or moodle.read_enquiry(question.text), firm=False)
    is_worry = question.intent == Intent.MOTIVATIONAL and enquiry.says_more and not question.follow_up
    is_firm = enquiry.firm and not is_worry
    is_progress = question.intent == Intent.REVIEW and Topic.PROGRESS in enquiry.topics and not enquiry.shows_work
    if not (question.intent == Intent.ADMINISTRATIVE or is_firm or is_progress):
        enquiry = Enquiry()
    step.decision = ", ".join(enquiry.topics) or "not about records"
    return enquiry


def reframe(message: str, page: Page, question: Question, enquiry: Enquiry) -> Question:
    """The receiver can take "am I late?" for a review, and "and today?" for small talk."""
    is_misread = question.follow_up or question.intent != Intent.ADMINISTRATIVE
    if enquiry.firm and is_misread and Topic.PROGRESS not in enquiry.topics:
        question = Question(Intent.ADMINISTRATIVE, message, " ".join(enquiry.names), message)
    if enquiry.module and enquiry.firm and page.title and not enquiry.names:
        return replace(question, query=page.title)
    if enquiry.specific and enquiry.names:
        return replace(question, other_queries=(*question.other_queries, " ".join(enquiry.names)))
    return question


def read_records(enquiry: Enquiry, detection: Detection, turn: Turn, step: Step) -> Records:
    reader = RecordsReader(turn.enrolment, detection.language)
    if is_for_students_only(enquiry, turn):
        step.decision = "not a student"
        return reader.nothing
    action = audit.Action.READ if may_use_records(turn.enrolment) else audit.Action.REFUSED
    audit.record(turn.enrolment, ", ".join(sorted(enquiry.parts)), action)
    records = reader.read(enquiry.parts)
    if chosen := moodle.in_detail(enquiry, records):
        records = reader.look_into(records, chosen, dates=True)
    elif listed := moodle.submissions_to_list(enquiry, records):
        records = reader.look_into(records, listed[: moodle.MOST_SUBMISSIONS], dates=False)
    step.decision = _how_it_went(records)
    return records


def is_for_students_only(enquiry: Enquiry, turn: Turn) -> bool:
    """Staff have courses, but no deadlines, submissions or grades of their own."""
    return not is_treated_as_student(turn.enrolment) and enquiry.topics != (Topic.COURSES,)


def no_records(detection: Detection, turn: Turn) -> Records:
    return RecordsReader(turn.enrolment, detection.language).nothing


def needs_records(
    question: Question, route: Route, enquiry: Enquiry | None = None, records: Records | None = None
) -> str:
    if records:
        return "progress" if moodle.has_facts(records) else "no facts"
    # Only now is it known that the analytical agent will help to answer a student's worry.
    reassures = question.intent == Intent.MOTIVATIONAL and "analytical" in agents_of(route.choice.strategy)
    return "reassure" if enquiry and reassures else "none"


def read_progress(detection: Detection, turn: Turn, step: Step) -> Records:
    return read_records(PROGRESS, detection, turn, step)


def sum_up(records: Records, detection: Detection, turn: Turn) -> Report:
    return moodle.sum_up(records, detection.language, local_time(turn))


def local_time(turn: Turn) -> datetime:
    return timezone.now().astimezone(turn.enrolment.time_zone)


def _last_enquiry(history: History) -> Enquiry | None:
    enquiry = None
    for past in history.about_a_subject:
        if not past.follow_up:
            is_one = past.intent == Intent.ADMINISTRATIVE or (past.intent == Intent.REVIEW and past.holds_records)
            enquiry = moodle.read_enquiry(past.message, enquiry) if is_one else None
    return enquiry


def _how_it_went(records: Records) -> str:
    if records.declined:
        return "no consent"
    if records.kept_since:
        return "kept facts stand in"
    return "read from Moodle" if moodle.has_facts(records) else "Moodle gave nothing"
