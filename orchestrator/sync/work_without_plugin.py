"""What Moodle's own functions tell of graded work: no quiz's questions, and extensions only student by student."""

import time
from html import escape

from courses.access import may_use_records
from courses.models import Course, Enrolment
from courses.moodle import Moodle
from learners.graded.storing import texts_of
from learners.models import GradedWork
from moodle_client.assignments import last_attempt_of, participant_in
from moodle_client.client import MoodleClient
from moodle_client.contents import modules_in, sections_of
from moodle_client.errors import MoodleError
from moodle_client.graded_work import Assignment, ExportedWork, assignments_of
from moodle_client.quizzes import overrides_of, quizzes_of

_DAY = 24 * 3600
LONGEST_UNSEEN_EXTENSION = 30 * _DAY


def work_without_plugin(course: Course, course_id: int, moodle: Moodle) -> list[ExportedWork]:
    client = moodle.records
    known = {work.module_id: work for work in course.graded_work.all()}
    is_open = {module.id: is_open for module, is_open in modules_in(sections_of(moodle.content or client, course_id))}
    listed = [
        ExportedWork(
            id=assignment.cmid,
            modname="assign",
            name=assignment.name,
            restricted=not is_open.get(assignment.cmid),
            opens=assignment.allowsubmissionsfromdate,
            closes=_closing(course, client, assignment, known.get(assignment.cmid)),
            texts=[assignment.intro, assignment.activity or ""],
        )
        for assignment in assignments_of(client, course_id)
    ]
    for quiz in quizzes_of(client, [course_id]):
        overrides = overrides_of(client, quiz.id)
        stems = texts_of(known[quiz.coursemodule]) if quiz.coursemodule in known else []  # from when it had the plugin
        listed.append(
            ExportedWork(
                id=quiz.coursemodule,
                modname="quiz",
                name=quiz.name,
                restricted=not is_open.get(quiz.coursemodule),
                opens=min([quiz.timeopen, *(each.timeopen for each in overrides if each.timeopen is not None)]),
                closes=_latest([quiz.timeclose, *(each.timeclose for each in overrides if each.timeclose is not None)]),
                texts=[escape(stem).replace("\n", "<br>") for stem in stems],
            )
        )
    return listed


def _closing(course: Course, client: MoodleClient, assignment: Assignment, known: GradedWork | None) -> int:
    """Asking costs two calls a student, so it happens once a day, and only from the day before the cut-off."""
    now, cutoff = time.time(), assignment.cutoffdate
    if not cutoff or now < cutoff - _DAY:
        return cutoff
    before = (int(known.closes_at.timestamp()) if known.closes_at else 0) if known else cutoff
    is_long_past = before and now > max(before, cutoff) + LONGEST_UNSEEN_EXTENSION
    was_asked_today = known and course.synced_at and course.synced_at.timestamp() // _DAY == now // _DAY
    if is_long_past or was_asked_today:
        return _latest([before, cutoff])
    students = course.enrolments.filter(role=Enrolment.Role.STUDENT, active=True, person__moodle_id__isnull=False)
    return _latest([cutoff, *(_own_closing(client, assignment, each) for each in students.select_related("person"))])


def _own_closing(client: MoodleClient, assignment: Assignment, student: Enrolment) -> int:
    user_id = student.person.moodle_id
    if not (user_id and may_use_records(student)):
        return assignment.cutoffdate + LONGEST_UNSEEN_EXTENSION
    try:
        cutoff = participant_in(client, assignment.id, user_id).cutoffdate
    except MoodleError as error:
        if error.code not in ("usernotincourse", "userisfilteredout"):
            raise
        return assignment.cutoffdate  # they have just left, or a restriction keeps them out
    return cutoff and max(cutoff, last_attempt_of(client, assignment.id, user_id).extensionduedate or 0)


def _latest(closings: list[int]) -> int:
    return max(closings) if all(closings) else 0
