from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from courses.access import clearance_of, is_enrolled, module_audience
from courses.models import Enrolment, Site
from tests.moodle.replay import recording
from tests.moodle.test_exam_lock import enrolled

GROUP_B_PAGE, OPEN_PAGE = module_audience(22, restricted=True), module_audience(3, restricted=False)


@pytest.fixture
def site(moodle):
    moodle.install_plugin()
    Site.objects.filter(pk=Site.default().pk).update(has_plugin=True)
    return moodle


def test_a_verdict_is_kept_for_under_a_minute_and_an_outage_closes_restricted_material(site):
    ben = enrolled("ben", 5)
    assert clearance_of(ben).admits(GROUP_B_PAGE)
    site.outage = "error_maintenance"

    assert clearance_of(ben).admits(GROUP_B_PAGE)
    with time_machine.travel(timezone.now() + timedelta(seconds=59)):
        assert [clearance_of(ben).admits(page) for page in (GROUP_B_PAGE, OPEN_PAGE)] == [False, True]


def test_a_suspension_counts_before_any_sync(site):
    diego = enrolled("diego", 7)

    assert not is_enrolled(diego)
    assert not clearance_of(diego).admits(OPEN_PAGE)


@pytest.mark.parametrize(("role", "admitted"), [(Enrolment.Role.TEACHER, True), (Enrolment.Role.STUDENT, False)])
def test_only_staff_may_visit_a_course_without_being_enrolled(site, role, admitted):
    verdict = recording("plugin_access_teacher_c2")
    verdict["body"]["enrolled"] = False
    site.prefer(verdict)

    assert is_enrolled(enrolled("teacher", 3, role)) == admitted


def test_a_module_that_a_sync_has_just_brought_is_not_kept_out_by_an_older_verdict(site):
    ben, new_page = enrolled("ben", 5), module_audience(99, restricted=False)
    assert not clearance_of(ben).admits(new_page)
    verdict = recording("plugin_access_ben_c2")
    verdict["body"]["modules"].append(99)
    site.prefer(verdict)

    ben.course.synced_at = timezone.now()

    assert clearance_of(ben).admits(new_page)
