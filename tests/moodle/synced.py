"""A recorded course, synced from the `moodle` fixture."""

from unittest.mock import patch

from courses.models import Site
from courses.moodle_roster import moodle_course
from orchestrator.jobs.running import sync_now
from tests.support import RememberingEmbedder

MOODLE_IDS = {"ACC201": 2, "PY101": 3}


def sync(course):
    """The finished job, whether or not it failed."""
    with patch("orchestrator.study.embedder", RememberingEmbedder):
        job = sync_now(course.site, course)
    course.refresh_from_db()
    return job


def sync_recorded_course(code, site=None):
    course = moodle_course(site or Site.default(), MOODLE_IDS[code], code, code)
    course.enabled = True
    course.save()
    job = sync(course)
    assert job.status == "done", course.sync_problems
    return course
