"""Activity and coursework from the recorded course, with the plugin and without it."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.models import Enrolment, Person, Site
from courses.moodle import moodle_of
from courses.moodle_roster import moodle_course, moodle_person
from learners.activity import habits_of
from learners.models import ActivityEvent, CourseResult, LogCursor, Submission
from learners.records import forget_records
from moodle_client.activity import PLUGIN_FUNCTION as GET_ACTIVITY
from moodle_client.catalogue import CourseInfo
from moodle_client.site import site_info
from moodle_client.times import seconds_of
from orchestrator.jobs.report import Report
from orchestrator.jobs.running import run_job
from orchestrator.models import Job
from orchestrator.sync.activity import sync_activity, sync_coursework
from tests.moodle.course_states import answering
from tests.moodle.replay import recording
from tests.moodle.synced import sync

CAST = {4: "ana", 5: "ben", 6: "chloe", 7: "diego"}


@pytest.fixture
def acc201(moodle):
    course = moodle_course(Site.default(), 2, "ACC201", "Accounting")
    course.enabled = True
    course.save()
    for moodle_id, name in CAST.items():
        person = moodle_person(course.site, moodle_id, name)
        Enrolment.objects.create(course=course, person=person, active=name != "diego")
    return course


@pytest.fixture
def plugin(moodle):
    moodle.install_plugin()


def read(course):
    connected, report = moodle_of(course.site), Report()
    service = site_info(connected.records)
    sync_activity(course, service, connected, report, Mock(), Mock())
    sync_coursework(course, CourseInfo(id=2, shortname="", fullname=""), service, connected, Mock(), Mock())
    return report


def student(name):
    return Enrolment.objects.get(person__username=name)


def standing(name, module):
    row = student(name).submissions.get(assessment__module_id=module)
    return seconds_of(row.due_at), seconds_of(row.submitted_at), row.score


def asked(moodle, function):
    return [parameters for _, name, parameters in moodle.calls if name == function]


def results():
    return dict(CourseResult.objects.values_list("enrolment__person__username", "failed_or_left"))


def test_a_notice_brings_views_forum_time_and_a_completion_without_a_whole_sync(moodle, plugin, acc201, notify):
    assert notify(type="activity", courses=recording("plugin_notice_activity")["body"]["courses"]).status_code == 202
    run_job(Job.objects.get(kind="activity").pk)

    habits = habits_of(student("ben"))
    assert {module: round(minutes * 60) for (_, module), minutes in habits.minutes.items()} == {3: 20, 4: 19, 8: 17}
    assert (habits.forum_minutes, habits.completed) == (pytest.approx(0.1), {("module", 4)})
    assert {name for _, name, _ in moodle.calls} == {"core_webservice_get_site_info", GET_ACTIVITY}


def test_each_student_has_their_own_dates_and_only_scores_that_they_may_see(plugin, acc201):
    read(acc201)

    assert standing("ben", 12) == (1798757940, 0, None)  # an extension
    assert [standing(name, 14)[0] for name in ("ana", "ben", "chloe")] == [1799708340, 1799362740, 1799103540]
    assert standing("chloe", 12) == (1797980340, 1798224835, None)  # late
    assert standing("ana", 18) == (1799017140, 1798194106, 0.75)
    assert standing("ana", 19) == (1799276340, 1798194106, None)  # hidden until the quiz closes
    assert dict(acc201.assessments.filter(is_exam=True).values_list("module_id", "weight")) == {
        17: 0.17544,
        19: 0.01754,
    }
    assert results() == {}


def test_a_second_reading_goes_on_from_the_cursor_and_rewrites_no_record(moodle, plugin, acc201):
    read(acc201)

    with CaptureQueriesContext(connection) as queries:
        read(acc201)

    cursor = recording("plugin_activity_c2")["body"]["cursor"]
    assert [int(call["after"]) for call in asked(moodle, GET_ACTIVITY)] == [0, cursor]
    writes = [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE"))]
    assert [sql for sql in writes if "logcursor" not in sql] == []


def test_a_long_log_is_read_a_bounded_number_of_pages_at_a_time(moodle, plugin, acc201, monkeypatch):
    monkeypatch.setattr("learners.activity.from_moodle.MOST_PAGES", 3)
    page = recording("plugin_activity_c2")
    page["body"] |= {"more": True, "cursor": 90}
    moodle.prefer(page)

    read(acc201)

    assert [call["after"] for call in asked(moodle, GET_ACTIVITY)] == ["0", "90", "90"]


def test_a_log_that_is_off_is_named_and_completion_still_arrives(moodle, plugin, acc201):
    moodle.prefer(
        recording("plugin_activity_c2") | {"body": {"logged": False, "events": [], "cursor": 0, "more": False}}
    )

    assert "standard log is switched off" in read(acc201).notes[0]
    assert habits_of(student("ben")).completed == {("module", 3), ("module", 4), ("module", 18)}


def test_only_those_who_agree_are_asked_about_and_a_late_yes_is_read_from_the_start(moodle, plugin, acc201):
    read(acc201)
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    Person.objects.filter(username="chloe").update(records_consent=True)
    moodle.calls.clear()

    read(acc201)

    named = {value for _, _, call in moodle.calls for key, value in call.items() if key.startswith("userid")}
    assert named == {"6"}
    for model in (ActivityEvent, Submission, LogCursor):
        assert {row.enrolment for row in model.objects.all()} == {student("chloe")}

    Person.objects.filter(username="ben").update(records_consent=True)
    read(acc201)
    assert asked(moodle, GET_ACTIVITY)[-1] == {"courseid": "2", "userids[0]": "5", "after": "0"}

    forget_records(student("ben").person)
    assert not student("ben").submissions.exists()


def test_a_finished_course_has_results_which_outlast_unenrolling_and_hidden_work_goes(moodle, plugin, acc201):
    read(acc201)
    finished = recording("finished_plugin_coursework")
    moodle.prefer(finished)
    read(acc201)
    assert results() == {"ana": False, "ben": True, "chloe": True, "diego": True}
    assert seconds_of(student("diego").course_result.left_at) == 1795000000
    assert not acc201.assessments.filter(module_id=13).exists()

    finished["body"]["students"][0] |= {"enrolled": False, "submissions": [], "completed": [], "outcome": ""}
    read(acc201)

    assert results() == {"ana": False, "ben": True, "chloe": True, "diego": True}
    assert standing("ana", 11)[2] == 0.825


def test_a_course_that_nobody_passed_gives_no_results(moodle, plugin, acc201):
    finished = recording("finished_plugin_coursework")
    finished["body"]["students"][0]["outcome"] = "failed"
    moodle.prefer(finished)

    read(acc201)

    assert results() == {}


def test_without_the_plugin_core_gives_coursework_and_completion_once_a_day(moodle, acc201):
    read(acc201)

    assert standing("ben", 11) == (1797029940, 1797062700, 0.41)
    assert standing("ben", 12) == (1798757940, 0, None)
    assert standing("ana", 13) == (1798671540, 0, None)  # a draft
    assert standing("ana", 19)[1:] == (1798194106, None)
    assert habits_of(student("ana")).completed >= {("module", 3), ("module", 11)}
    assert moodle.unanswered == []

    acc201.synced_at = timezone.now()
    moodle.calls.clear()
    read(acc201)
    assert len(moodle.calls) == 1
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        read(acc201)
    again = {(call["userid"], call["assignid"]) for call in asked(moodle, "mod_assign_get_submission_status")}
    assert ("4", "2") in again
    assert ("4", "1") not in again  # it is handed in
    assert standing("ben", 11) == (1797029940, 1797062700, 0.41)


def test_a_sync_stores_the_dates_and_goes_on_to_coursework_when_the_log_fails(moodle, plugin, acc201, settings):
    settings.MOODLE_CONTENT_TOKEN = ""
    moodle.prefer(answering("plugin_activity_c2", "error_missing_capability"))

    assert sync(acc201).status == "failed"

    assert "activity could be read" in acc201.sync_problems
    assert (seconds_of(acc201.starts_at), seconds_of(acc201.ends_at)) == (1792969200, 1803337200)
    assert standing("ben", 11)[2] == 0.38
