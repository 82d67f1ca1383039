"""Asking Moodle for a person's quiz attempts in progress."""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from courses.models import Group, Person
from courses.moodle import Moodle
from moodle_client import plugin, quizzes
from moodle_client.client import MoodleClient
from moodle_client.errors import MoodleError
from moodle_client.plugin import OpenAttempt
from moodle_client.text import plain_name
from storage.connections import release_connection

logger = logging.getLogger(__name__)

CALLS_AT_ONCE = 8


@dataclass(frozen=True)
class Findings:
    attempts: list[OpenAttempt]
    unread_quizzes: list[int] = field(default_factory=list)


def ask_moodle(moodle: Moodle, person: Person, *, has_plugin: bool) -> Findings | None:
    """None if Moodle does not answer."""
    assert person.moodle_id
    client = moodle.records_in_a_hurry
    try:
        if has_plugin:
            release_connection()
            return Findings(plugin.open_attempts(client, person.moodle_id))
        return _ask_quiz_by_quiz(client, person, person.moodle_id)
    except MoodleError as error:
        logger.warning("Cannot read quiz attempts from %s: %s", moodle.url, error)
        return None


def _ask_quiz_by_quiz(client: MoodleClient, person: Person, user_id: int) -> Findings:
    course_ids = person.enrolments.filter(active=True).values_list("course__moodle_id", flat=True)
    courses = [course_id for course_id in course_ids if course_id]
    groups = set(Group.objects.filter(members__person=person).values_list("moodle_id", flat=True))
    release_connection()
    findings = Findings([])

    def read(quiz: quizzes.Quiz) -> None:
        try:
            attempts = quizzes.attempts_of(client, quiz.id, user_id, "unfinished")
        except MoodleError as error:
            logger.warning("Cannot read the attempts at quiz %d: %s", quiz.id, error)
            findings.unread_quizzes.append(quiz.id)
            return
        findings.attempts.extend(
            OpenAttempt(
                id=attempt.id,
                quiz=quiz.id,
                course=quiz.course,
                name=plain_name(quiz.name),
                timed=_is_timed(client, quiz, user_id, groups),
                ends=attempt.timecheckstate or 0,
                lastactivity=attempt.timemodified,
            )
            for attempt in attempts
            if attempt.state == "inprogress" and not attempt.preview
        )

    with ThreadPoolExecutor(CALLS_AT_ONCE) as pool:
        list(pool.map(read, quizzes.quizzes_of(client, courses) if courses else []))
    return findings


def _is_timed(client: MoodleClient, quiz: quizzes.Quiz, user_id: int, groups: set[int]) -> bool:
    """A person's own override beats their groups', of which the most generous counts. A limit of 0 is none."""
    try:
        overrides = [override for override in quizzes.overrides_of(client, quiz.id) if override.timelimit is not None]
    except MoodleError:  # the attempt is known, and must lock all the same
        overrides = []
    own = [override.timelimit for override in overrides if override.userid == user_id]
    shared = [override.timelimit for override in overrides if override.groupid in groups]
    return all(own or shared or [quiz.timelimit])
