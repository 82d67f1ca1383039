"""What students did and handed in."""

from collections.abc import Callable, Iterator

from django.db import transaction
from django.utils import timezone

from courses.models import Course, Enrolment
from courses.moodle import Moodle
from learners.activity import forget_activity
from learners.activity.from_moodle import LogIsOff, read_log
from learners.consenting import moodle_students, with_usable_records
from learners.coursework import forget_coursework, keep_assessments, keep_results, keep_work
from moodle_client import activity, coursework
from moodle_client.catalogue import CourseInfo
from moodle_client.coursework import MAX_USERS, Coursework, exported_coursework
from moodle_client.site import SiteInfo
from orchestrator.engine import Step
from orchestrator.jobs.report import Report
from orchestrator.sync.coursework_without_plugin import CORE_FUNCTIONS, coursework_without_plugin
from storage.leases import Lease


def guard_of(step: Step, lease: Lease) -> Callable[[], None]:
    """To run before each write: it raises if the node was abandoned or the lease lost."""

    def guard() -> None:
        step.stop_if_abandoned()
        lease.write()

    return guard


def sync_activity(course: Course, service: SiteInfo, moodle: Moodle, report: Report, lease: Lease, step: Step) -> None:
    if not (course.moodle_id and activity.PLUGIN_FUNCTION in service.function_names):
        step.decision = "the service lacks the function"
        return
    try:
        if new := read_log(course, moodle.records, course.moodle_id, guard_of(step, lease)):
            report.counts["new events"] = new
    except LogIsOff:
        report.note(
            "Moodle's standard log is switched off, so the tutor cannot tell what students open or for how long. "
            "Enable it under Site administration > Plugins > Logging."
        )


def sync_coursework(
    course: Course, info: CourseInfo, service: SiteInfo, moodle: Moodle, lease: Lease, step: Step
) -> None:
    guard = guard_of(step, lease)
    with transaction.atomic():  # the site may have begun to ask for consent
        guard()
        unasked = course.enrolments.exclude(pk__in=with_usable_records(course.enrolments.all()))
        forget_activity(unasked)
        forget_coursework(unasked)
    students = moodle_students(course)
    if coursework.PLUGIN_FUNCTION in service.function_names:
        batches = _exported(moodle, info.id, list(students))
        works = [work for batch in batches for work in _keep(course, students, batch, guard)]
        with transaction.atomic():
            guard()
            keep_results(students, works)
    elif not service.function_names >= CORE_FUNCTIONS:
        step.decision = "the service lacks the functions"
    elif _was_read_today(course):
        step.decision = "already read today"
    else:
        for batch in coursework_without_plugin(moodle, info.id, students):
            _keep(course, students, batch, guard)


def _exported(moodle: Moodle, course_id: int, user_ids: list[int]) -> Iterator[Coursework]:
    for start in range(0, len(user_ids), MAX_USERS):
        yield exported_coursework(moodle.records, course_id, user_ids[start : start + MAX_USERS])


def _keep(
    course: Course, students: dict[int, Enrolment], batch: Coursework, guard: Callable[[], None]
) -> list[coursework.StudentWork]:
    with transaction.atomic():
        guard()
        assessments = keep_assessments(course, batch.assessments)
    works = [work for work in batch.students if work.user in students]
    for work in works:
        with transaction.atomic():  # one for each, since a large class would keep every other writer waiting
            guard()
            keep_work(students[work.user], assessments, work)
    return works


def _was_read_today(course: Course) -> bool:
    """Without the plugin it takes several calls a student."""
    return bool(course.synced_at and course.synced_at.date() == timezone.now().date())
