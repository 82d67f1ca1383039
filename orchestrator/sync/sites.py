"""What a site runs, and which of its courses have the tutor."""

from contextlib import suppress

from django.db import transaction

from courses.models import Course, Site
from courses.moodle import Moodle, moodle_of
from courses.moodle_roster import moodle_course
from moodle_client import plugin
from moodle_client.catalogue import CourseInfo, course_called, courses_with_ids
from moodle_client.errors import MoodleError
from moodle_client.site import SiteInfo, site_info
from moodle_client.text import plain_name
from orchestrator.jobs.report import JobFailed, Report
from orchestrator.models import PluginSwitch


def connection_of(site: Site) -> Moodle:
    if moodle := moodle_of(site):
        return moodle
    raise JobFailed("The site has no Moodle. Set MOODLE_URL and MOODLE_TOKEN, or give it an address and tokens.")


def read_service(moodle: Moodle) -> SiteInfo:
    return site_info(moodle.records)


def look_for_plugin(site: Site, service: SiteInfo) -> bool:
    site.has_plugin = service.has_plugin
    site.save(update_fields=["has_plugin"])
    return site.has_plugin


def follow_switches(site: Site, moodle: Moodle, report: Report) -> None:
    """Make up for lost notices. A course that an operator or an LTI launch switched on is left on."""
    listed = plugin.switched_on_courses(moodle.records)
    known = set(site.courses.values_list("moodle_id", flat=True))
    for info in courses_with_ids(moodle.records, [course_id for course_id in listed if course_id not in known]):
        _course_for(site, info)
    with transaction.atomic():
        dropped = PluginSwitch.objects.filter(course__site=site).exclude(course__moodle_id__in=listed)
        report.counts["switched off"] = site.courses.filter(plugin_switch__in=dropped).update(enabled=False)
        dropped.delete()
        courses = site.courses.filter(moodle_id__in=listed)
        report.counts["switched on"] = courses.filter(enabled=False).update(enabled=True)
        PluginSwitch.objects.bulk_create([PluginSwitch(course=course) for course in courses], ignore_conflicts=True)


def remember_switch(course: Course, moodle: Moodle) -> None:
    """So that a course that is switched on and off between two checks of the site is still switched off."""
    with suppress(MoodleError):
        if course.moodle_id in plugin.switched_on_courses(moodle.records):
            PluginSwitch.objects.get_or_create(course=course)


def switch_on(site: Site, short_name: str) -> Course:
    """Raises `JobFailed` and `MoodleError`."""
    course = site.courses.filter(code__iexact=short_name, moodle_id__isnull=False).first()
    if course is None:
        info = course_called(connection_of(site).records, short_name)
        if info is None:
            raise JobFailed("Moodle has no visible course with this short name.")
        course = _course_for(site, info)
    course.enabled = True
    course.save(update_fields=["enabled"])
    return course


def _course_for(site: Site, info: CourseInfo) -> Course:
    return moodle_course(site, info.id, plain_name(info.shortname), plain_name(info.fullname))
