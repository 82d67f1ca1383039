"""Moodle's own word on what one person may open, through the plugin."""

import logging

from django.core.cache import cache

from courses.models import Enrolment
from courses.moodle import SILENCE_SECONDS, moodle_of
from moodle_client import plugin
from moodle_client.errors import MoodleError
from storage.connections import release_connection

logger = logging.getLogger(__name__)

KEEP_SECONDS = 45  # with the call's own time, under a minute


def verdict_for(enrolment: Enrolment) -> plugin.Access | None:
    """None where there is no plugin to ask, or it does not answer."""
    course = enrolment.course
    if not (course.moodle_id and course.site.has_plugin and (user_id := enrolment.person.moodle_id)):
        return None
    # A sync may have brought modules that an older verdict does not list.
    key = f"verdict:{enrolment.pk}:{course.synced_at.timestamp() if course.synced_at else 0}"
    verdict: plugin.Access | bool | None = cache.get(key)
    if verdict is None and (moodle := moodle_of(course.site)):
        release_connection()
        try:
            verdict = plugin.access_of(moodle.records_in_a_hurry, course.moodle_id, user_id)
        except MoodleError as error:
            logger.warning("No verdict from Moodle for %s: %s", course, error)
            verdict = False
        cache.set(key, verdict, KEEP_SECONDS if verdict else SILENCE_SECONDS)
    return verdict if isinstance(verdict, plugin.Access) else None
