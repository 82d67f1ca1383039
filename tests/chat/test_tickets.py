from datetime import datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from courses.models import AccessToken, Course, Person, Site
from courses.tokens import enrolment_for_token
from tests.moodle.replay import RECORDED_URL, RECORDS_TOKEN
from tests.moodle.tickets import ticket

OTHER_URL, OTHER_TOKEN = "https://campus.example.org:8443/moodle", "another-records-token"
HELEN = {"aud": "ela-console", "sub": "3", "username": "teacher", "role": "teacher"}


@pytest.fixture(autouse=True)
def sites(db, settings):
    settings.MOODLE_URL, settings.MOODLE_TOKEN = RECORDED_URL, RECORDS_TOKEN
    Site.objects.create(slug="other", name="Other", moodle_url=OTHER_URL, records_token=OTHER_TOKEN)


@pytest.fixture(autouse=True)
def syncs(monkeypatch):
    requested = []
    monkeypatch.setattr("chat.tickets.request_sync", requested.append)
    return requested


def exchange(ticket):
    return Client().post("/api/v1/sessions", {"ticket": ticket}, content_type="application/json")


def admitted(ticket):
    return enrolment_for_token(exchange(ticket).json()["token"])


def test_the_first_ticket_admits_its_person_and_starts_the_course_once(syncs):
    ana = admitted(ticket())
    admitted(ticket(sub="5", username="ben"))

    assert (ana.person.moodle_id, ana.person.username, ana.role) == (4, "ana", "student")
    assert ana.time_zone.key == "America/Bogota"
    assert (ana.course.moodle_id, ana.course.code, ana.course.enabled) == (2, "ACC201", True)
    assert ana.course.site.has_plugin
    assert syncs == [ana.course]


def test_a_synced_course_that_was_switched_off_stays_off():
    admitted(ticket())
    Course.objects.update(enabled=False, synced_at=timezone.now())

    assert not admitted(ticket()).course.enabled


def test_a_token_lasts_fifteen_minutes_and_is_then_cleared_away():
    session = exchange(ticket()).json()
    expires_at = datetime.fromisoformat(session["expires_at"])
    assert timedelta(minutes=14) < expires_at - timezone.now() <= timedelta(minutes=15)

    with time_machine.travel(expires_at + timedelta(minutes=1)):
        assert enrolment_for_token(session["token"]) is None
        assert admitted(ticket())
    assert AccessToken.objects.count() == 1


def test_the_same_ids_on_two_sites_are_different_people_and_courses():
    here, there = admitted(ticket()), admitted(ticket(OTHER_TOKEN, iss=f"{OTHER_URL}/"))

    assert here.person != there.person
    assert (here.course.site.slug, there.course.site.slug) == ("default", "other")


@pytest.mark.parametrize("age", [-20, 320])
def test_clocks_may_differ_a_little(age):
    assert admitted(ticket(age=age))


@pytest.mark.filterwarnings("ignore::jwt.warnings.InsecureKeyLengthWarning")
def test_a_faulty_ticket_is_refused_and_leaves_nothing_behind():
    faults = [
        *({"algorithm": name} for name in ("none", "HS512")),
        {"records_token": OTHER_TOKEN},
        *({"iss": issuer} for issuer in (OTHER_URL, "https://unknown.example.edu")),
        *({"aud": audience} for audience in ("ela-console", ["ela-chat", "ela-console"])),
        *({"age": age} for age in (340, -60)),
        {"life": 301},
        *({"sub": user} for user in (4, "0", "ana", "4\n", "9" * 30)),
        *({"course": course} for course in ("2", True, 2.5, -2, 2**63)),
        *({"username": name} for name in ("", "a\0", "\ud800", ["ana"])),
        {"role": "admin"},
        {"exp": float("inf")},
        *({name: None} for name in ("iss", "aud", "sub", "course", "role", "iat", "exp", "jti")),
    ]

    for fault in faults:
        assert exchange(ticket(**fault)).json().get("type") == "urn:ela:problem:bad-ticket", fault
    assert [exchange(text).status_code for text in ("a.b.c", "é", "", 7, "x" * 20_000)] == [401, 401, 400, 400, 400]
    assert not Person.objects.exists()
    assert not Site.objects.filter(has_plugin=True).exists()


def test_a_console_ticket_signs_a_teacher_in_once_even_within_the_leeway(client):
    late = {"ticket": ticket(age=305, **HELEN)}

    assert client.post("/admin/enter", late).url == "/admin/"
    assert "ACC201" in client.get("/admin/courses/course/").text
    assert "has been used" in Client().post("/admin/enter", late).text


@pytest.mark.parametrize("change", [{"role": "student"}, {"aud": "ela-chat"}])
def test_only_a_teachers_console_ticket_opens_the_console(client, change):
    assert client.post("/admin/enter", {"ticket": ticket(**{**HELEN, **change})}).status_code == 403
    assert client.get("/admin/").status_code == 302


def test_a_non_editing_teacher_enters_and_only_staff_addresses_are_kept(client):
    assistant = ticket(**HELEN | {"role": "assistant", "name": "Helen  Marsh", "email": "helen@example.edu"})
    ana = admitted(ticket(name="Ana Núñez", email="ana@example.edu"))

    assert client.post("/admin/enter", {"ticket": assistant}).url == "/admin/"
    kept = {person.display_name: person.email for person in Person.objects.all()}
    assert kept == {"Helen Marsh": "helen@example.edu", "Ana Núñez": ""}
    assert "Ana Núñez" not in client.get(f"/admin/course/{ana.course_id}/students/").text  # groups are not known yet


def test_only_the_tutor_and_its_moodles_may_frame_the_page(client):
    Site.objects.create(slug="unconnected", name="Unconnected", moodle_url="https://no-token.example.edu")

    headers = client.get("/chat").headers

    assert headers["Content-Security-Policy"].endswith(
        "; frame-ancestors 'self' https://campus.example.org:8443 https://moodle.example.edu"
    )
    assert "X-Frame-Options" not in headers
