import re
import signal
import socket
from itertools import takewhile

import pytest
import requests
from django.core.management import CommandError, call_command

from bench.deployment import Deployment
from courses.models import Course, Enrolment, Site
from courses.tokens import enrolment_for_token


@pytest.fixture
def ela(transactional_db, capsys):
    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out.strip()

    return run


def test_adding_a_course_again_changes_only_what_is_given(ela):
    ela("course", "add", "PY101", "--title", "Introducción", "--language", "ES-mx")

    ela("course", "add", "py101", "--title", "Python")

    assert Course.objects.values_list("code", "title", "language").get() == ("PY101", "Python", "es")


def test_a_token_enrols_a_new_person_and_keeps_an_old_ones_role(ela, course):
    ela("token", "Helen", "ACC101", "--role", "teacher")

    token = ela("token", "helen", "acc101")

    assert enrolment_for_token(token) == Enrolment.objects.get(role="teacher")


def test_tokens_can_be_revoked(ela, course):
    token = ela("token", "ana", "ACC101")

    ela("token", "ana", "ACC101", "--revoke")

    assert enrolment_for_token(token) is None


def test_the_webhook_secret_stays_until_it_is_rotated(ela):
    secret = ela("webhook", "secret")

    assert ela("webhook", "secret") == secret
    assert secret != ela("webhook", "secret", "--rotate") == Site.default().webhook_secret


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["token", "ana", "NOPE"], "no course 'NOPE'"),
        (["token", " ", "ACC101"], "username"),
        (["token", "ana", "ACC101", "--days", "0"], "--days"),
        (["course", "add", "X", "--language", "fr"], "invalid choice"),
        (["course", "add", "X" * 101], "code"),
        (["worker"], "REDIS_URL"),
    ],
)
def test_a_mistake_is_named(ela, course, arguments, says):
    with pytest.raises(CommandError, match=says):
        ela(*arguments)


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"ELA_MESSAGES_PER_DAY": "many"}, "ELA_MESSAGES_PER_DAY"),
        ({"ELA_ENCRYPTION_KEYS": "hunter2"}, "encryption key"),
        ({"DATABASE_URL": "nonsense"}, "DATABASE_URL"),
        ({"REDIS_URL": "nonsense"}, "REDIS_URL"),
        ({}, "Cannot listen"),
    ],
)
def test_a_wrong_setting_or_a_busy_port_is_one_line(tmp_path, settings, says):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = Deployment(tmp_path, settings).attempt("serve", "--port", str(busy.getsockname()[1]))

    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert says in line
    assert "hunter2" not in line


def test_the_demo_prints_working_links_and_stops_on_ctrl_c(tmp_path):
    with Deployment(tmp_path, {}) as deployment:
        demo = deployment.start("demo", "--port", "0", "--no-class")
        banner = "".join(takewhile(lambda line: "Ctrl-C" not in line, demo.stdout))
        *students, struggling, teacher = re.findall(r"(http://127\.0\.0\.1:\d+)(\S+)#token=(\S+)", banner)
        questions = {"en": "What is cost accounting?", "es": "¿Qué es una lista?"}

        for (url, page, token), (language, message) in zip(students, questions.items(), strict=True):
            headers = {"Authorization": f"Bearer {token}", "Prefer": "wait=60"}
            turn = requests.post(f"{url}/api/v1/turns", json={"message": message}, headers=headers).json()
            assert (turn["language"], bool(turn["citations"])) == (language, True)
            assert requests.get(url + page).ok
        behind = requests.get(f"{url}/api/v1/me", headers={"Authorization": f"Bearer {struggling[2]}"})
        assert behind.json()["path_offered"]
        assert requests.get(teacher[0] + teacher[1]).ok
        assert requests.get(f"{url}/static/admin/css/base.css").ok
        assert requests.get(f"{url}/readyz").ok
        demo.send_signal(signal.SIGINT)

        assert demo.wait(30) == 0
    assert (tmp_path / "secrets" / "encryption_keys").stat().st_mode & 0o077 == 0
