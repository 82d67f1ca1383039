"""Passing a course's assignments and quizzes on, so that their questions can be recognised."""

from collections import defaultdict
from datetime import UTC, datetime

from django.db import transaction

from courses.access import module_audience
from courses.models import Course
from courses.moodle import Moodle
from knowledge.models import Passage
from learners.graded import Work, store_work
from learners.models import GradedWork
from moodle_client.catalogue import CourseInfo
from moodle_client.graded_work import PLUGIN_FUNCTION, ExportedWork, exported_work
from moodle_client.site import SiteInfo
from moodle_client.text import plain_name, plain_text
from orchestrator.jobs.queueing import open_job
from orchestrator.jobs.report import Report
from orchestrator.models import Job
from orchestrator.sync.items import KEY_PREFIX
from orchestrator.sync.work_without_plugin import work_without_plugin
from storage.leases import Lease

_KINDS = {"assign": GradedWork.Kind.ASSIGNMENT, "quiz": GradedWork.Kind.QUIZ}


def sync_work(
    course: Course, info: CourseInfo, service: SiteInfo, moodle: Moodle, report: Report, lease: Lease
) -> None:
    """Nothing is stored until all is read, so a failure keeps what was known."""
    has_export = PLUGIN_FUNCTION in service.function_names
    listed = exported_work(moodle.records, info.id) if has_export else work_without_plugin(course, info.id, moodle)
    changed = False
    for modname, kind in _KINDS.items():
        works = [_work(course, each, report) for each in listed if each.modname == modname]
        if works or has_export:  # without `mod/X:view`, Moodle's own functions list no X
            with transaction.atomic():
                lease.write()
                changed |= bool(store_work(course, works, kind))
    if changed:
        open_job(Job.Kind.STUDY, course.site, course)


def _work(course: Course, listed: ExportedWork, report: Report) -> Work:
    title = plain_name(listed.name, course.language)
    if listed.truncated:
        report.note(f"“{title}” draws on more questions than the plugin sends. The rest are not known as graded work.")
    parts = [*listed.texts, *(question.html for question in listed.questions)]
    texts = [plain_text(html, course.language) for html in parts] + _attachments(course, listed)
    audience = module_audience(listed.id, restricted=listed.restricted)
    opens, closes = (datetime.fromtimestamp(time, UTC) if time else None for time in (listed.opens, listed.closes))
    return Work(listed.id, _KINDS[listed.modname], title, list(filter(None, texts)), audience, opens, closes)


def _attachments(course: Course, listed: ExportedWork) -> list[str]:
    """From the index, which has just read them."""
    files = f"{KEY_PREFIX}{listed.modname}:{listed.id}:/"
    passages = Passage.objects.filter(document__course=course, document__key__startswith=files)
    texts = defaultdict(list)
    for key, text in passages.order_by("document__key", "position").values_list("document__key", "text"):
        texts[key].append(text)
    return ["\n\n".join(parts) for parts in texts.values()]
