from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.utils import timezone

from courses.models import Course, Site
from courses.moodle_roster import moodle_course
from orchestrator import tasks
from orchestrator.jobs.running import run_job, sync_now
from orchestrator.models import Job
from storage.leases import claim
from tests.moodle.replay import recording
from tests.support import all_at_once


@pytest.fixture
def acc201(moodle, settings, monkeypatch):
    monkeypatch.setattr("moodle_client.client.FIRST_PAUSE_SECONDS", 0)
    settings.MOODLE_CONTENT_TOKEN = ""
    moodle_course(Site.default(), 2, "ACC201", "Accounting")
    Course.objects.update(enabled=True)
    return Course.objects.get()


@pytest.fixture
def woken():
    """The ids sent to the broker."""
    ids = []
    with patch.object(tasks.do_job, "apply_async", lambda arguments, queue, retry: ids.append(arguments[0])):
        yield ids


def statuses(course):
    return list(course.jobs.filter(kind="sync").order_by("pk").values_list("status", flat=True))


def test_requests_share_a_queued_job_and_double_delivery_has_one_effect(acc201, woken):
    all_at_once(4, lambda _: tasks.request_sync(acc201))
    all_at_once(4, lambda number: run_job(woken[number]))

    assert list(acc201.jobs.filter(kind="sync").values_list("status", "attempt")) == [("done", 1)]


def test_requests_during_a_sync_cause_one_more(acc201, woken):
    tasks.request_sync(acc201)

    run_job(woken[0], progress=lambda line: [tasks.request_sync(acc201) for _ in range(2)])

    assert statuses(acc201) == ["done", "queued"]


def test_the_sweep_recovers_the_sync_of_a_killed_worker(acc201, woken, settings):
    tasks.request_sync(acc201)
    claim(acc201.jobs.get())
    woken.clear()

    with time_machine.travel(timezone.now() + timedelta(seconds=settings.LEASE_SECONDS + 1)):
        tasks.sweep()
        tasks.do_job(woken[0])

    assert list(acc201.jobs.filter(kind="sync").values_list("status", "attempt")) == [("done", 2)]


def test_several_workers_schedule_one_sync_an_interval_even_if_it_fails(moodle, acc201, woken, settings):
    moodle.outage = "error_maintenance"
    moodle_course(acc201.site, 3, "PY101", "Switched off")
    all_at_once(3, lambda _: tasks.start_due_work())
    assert len(woken) == Job.objects.count() == 2  # the course and its site
    for job_id in woken:
        run_job(job_id)

    tasks.start_due_work()
    assert statuses(acc201) == ["failed"]
    with time_machine.travel(timezone.now() + timedelta(minutes=settings.SYNC_MINUTES + 1)):
        tasks.start_due_work()
    assert statuses(acc201) == ["failed", "queued"]


def test_the_plugins_list_makes_up_for_lost_notices_but_spares_an_operators_course(moodle, acc201):
    moodle.install_plugin()
    for listed, enabled in [([3], {"ACC201", "PY101"}), ([], {"ACC201"})]:
        moodle.prefer(recording("plugin_courses") | {"body": {"courses": listed}})
        sync_now(acc201.site, None)

        assert set(Course.objects.filter(enabled=True).values_list("code", flat=True)) == enabled

    moodle.prefer("site_info.service")
    sync_now(acc201.site, None)
    assert not Site.default().has_plugin


def test_the_command_switches_on_a_course_named_in_any_case_and_fails_in_one_line(moodle, acc201, capsys):
    catalogue = recording("courses_by_field.service") | {"params": {}}
    moodle.prefer(catalogue, recording("courses_by_field_unknown.service") | {"params": {"field": "shortname"}})

    call_command("moodle", "sync", "py101")

    assert capsys.readouterr().out == "PY101 is synced (people: 4)\n"
    assert Course.objects.filter(code="PY101", enabled=True, language="es").exists()
    with pytest.raises(CommandError, match=r"^AUD301: Moodle has no visible course with this short name\.$"):
        call_command("moodle", "sync", "AUD301")
    moodle.outage = "error_invalid_token"
    with pytest.raises(CommandError, match=r"^[^\n]*invalidtoken\)$"):
        call_command("moodle", "sync")
