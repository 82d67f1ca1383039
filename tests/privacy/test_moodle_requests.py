"""The plugin's own PHP composes and signs each request, which then goes to the tutor."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import time_machine
from django.test import Client

from courses.models import Enrolment, Person, Site
from courses.moodle_roster import admit, moodle_course, moodle_person
from learners.models import Evidence, Submission
from orchestrator.privacy.requests import erase_on_request, start_afresh
from orchestrator.sync import people
from tests.moodle.replay import RECORDS_TOKEN
from tests.moodle.synced import sync, sync_recorded_course
from tests.moodle_plugin.test_package import PLUGIN
from tests.privacy.test_own_data import unzipped

needs_php = pytest.mark.skipif(not shutil.which("php"), reason="PHP is not installed")


@pytest.fixture
def provider(moodle, tmp_path):
    """Users 4, 5 and 6 are known in courses 2, 3 and 9. Moodle still has user 4 in the first two."""
    site = Site.default()
    for course in (moodle_course(site, number, f"C{number}", "Costs") for number in (2, 3, 9)):
        for user in 4, 5, 6:
            admit(moodle_person(site, user, f"user{user}"), course, Enrolment.Role.STUDENT)
    Enrolment.objects.update(active=False)  # or the recorded Moodle would be asked for their quiz attempts
    (tmp_path / "filelib.php").touch()

    def run(scenario, status=200, token=RECORDS_TOKEN):
        command = ["php", Path(__file__).with_name("moodle_stand_in.php"), PLUGIN, scenario, str(status)]
        environment = os.environ | {"SITE": moodle.url, "TOKEN": token}
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads(result.stdout)

    return run


def delivered(log):
    responses = []
    for url, lines, body in log["posts"]:
        headers = dict(line.split(": ") for line in lines[1:])
        with time_machine.travel(int(headers["webhook-timestamp"])):
            responses.append(Client().post(url, body, content_type="application/json", headers=headers))
    return responses


def enrolled():
    return set(Enrolment.objects.values_list("person__moodle_id", "course__moodle_id"))


@needs_php
@pytest.mark.parametrize(
    ("scenario", "erased"),
    [("user", {(4, 2), (4, 9)}), ("users", {(4, 2), (5, 2)}), ("all", {(4, 2), (5, 2), (6, 2)})],
)
def test_a_deletion_erases_what_was_approved_and_no_more(provider, scenario, erased):
    before = enrolled()

    assert {response.status_code for response in delivered(provider(scenario))} == {200}

    assert before - enrolled() == erased


@needs_php
def test_an_export_brings_each_context_its_own_courses_and_cannot_be_replayed(provider):
    log = provider("export")

    archives = [json.loads(unzipped(response).read("data.json")) for response in delivered(log)]

    assert [[course["code"] for course in data["courses"]] for data in archives] == [["C2"], ["C9"]]
    assert log["written"] == ["privacy:exported", "data.zip"] * 2
    assert {response.status_code for response in delivered(log)} == {409}


@needs_php
def test_another_key_is_refused(provider):
    assert [response.status_code for response in delivered(provider("all", token="another"))] == [401]
    assert len(enrolled()) == 9


@needs_php
def test_while_the_tutor_is_away_an_erasure_is_never_given_up_and_an_export_fails_visibly(provider):
    export = provider("export", status=503)

    assert len(provider("all", status=503)["posts"]) == 20
    assert (len(export["posts"]), export["written"], export["failed"]) == (4, ["privacy:notexported"] * 2, True)


def test_no_sync_brings_back_someone_erased_not_even_one_that_is_under_way(moodle, monkeypatch):
    monkeypatch.setattr("orchestrator.tasks._wake_job_worker", lambda job_id: None)
    course, renew = sync_recorded_course("ACC201"), people._renew_erasures
    ana, ben = (Person.objects.get(moodle_id=number) for number in (4, 5))

    def erase_meanwhile(*arguments):
        erasures = renew(*arguments)
        erase_on_request(ana, ana.enrolments.all())
        start_afresh(ben)
        return erasures

    monkeypatch.setattr(people, "_renew_erasures", erase_meanwhile)
    sync(course)
    monkeypatch.setattr(people, "_renew_erasures", renew)
    sync(course)

    assert not Person.objects.filter(moodle_id=4).exists()
    assert ben.enrolments.get().active
    assert not [model for model in (Evidence, Submission) if model.objects.filter(enrolment__person=ben).exists()]
