import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from courses.models import AccessToken
from courses.roster import enrol
from orchestrator.models import Conversation, Turn
from tests.support import Chat, all_at_once

HELLO = {"message": "hello"}


def assert_problem(response, status, says=""):
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    assert says in response.json()["detail"]


@pytest.fixture
def chat(student):
    return Chat(student)


def test_a_message_is_stored_and_acknowledged(chat):
    response = chat.post(HELLO)

    turn = response.json()
    assert (response.status_code, turn["status"], turn["reply"], turn["citations"]) == (202, "queued", "", [])
    assert chat.http.get(response["Location"]).json() == turn


def test_waiting_too_briefly_gives_the_unfinished_turn(chat):
    assert chat.post(HELLO, {"Prefer": "respond-async, wait=0"}).status_code == 202


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ({}, 400, "required"),
        ({"message": ""}, 400, "blank"),
        ({"message": " \n\u200b\u00a0"}, 400, "blank"),
        ({"message": None}, 400, "null"),
        ({"message": 42}, 400, "string"),
        ({"message": "a\0b"}, 400, "Null"),
        ({"message": "\ud800"}, 400, "Surrogate"),
        ({"message": "x" * 20_001}, 400, "20000"),
        ({"message": "x" * 300_000}, 413, "20000"),
        ({**HELLO, "conversation": "7-up"}, 400, "UUID"),
        ({**HELLO, "conversation": str(uuid4())}, 404, "conversation"),
        ({**HELLO, "page": ["x"]}, 400, "page"),
        ({**HELLO, "conversation_id": str(uuid4())}, 400, "is called"),
        (["hello"], 400, "dictionary"),
        ("null", 400, ""),
        ('{"message": ', 400, "JSON"),
        (b"\xff\xfe\xfd", 400, "JSON"),
        ("[" * 50_000, 400, "JSON"),
    ],
    ids=range(18),
)
def test_a_bad_message_is_refused_and_nothing_is_stored(chat, body, status, says):
    assert_problem(chat.post(body), status, says)

    assert not Conversation.objects.exists()


def test_the_longest_message_fits_however_it_is_escaped(chat):
    assert chat.post(json.dumps({"message": "🙂" * 20_000})).status_code == 202


@pytest.mark.parametrize(
    ("page", "stored"),
    [
        ("/mod/page/view.php?id=3", {"url": "/mod/page/view.php?id=3"}),
        ("Loops", {"title": "Loops"}),
        (3, {"module": 3}),
    ],
)
def test_a_page_can_be_named_in_short(chat, page, stored):
    assert json.loads(chat.send("hello", page=page).page) == stored


def test_other_mistakes_are_problem_documents_too(chat):
    assert_problem(chat.http.post("/api/v1/turns", HELLO), 415)
    assert_problem(chat.http.delete("/api/v1/turns"), 405)
    assert_problem(chat.http.get("/api/v1/turns/7"), 404)
    assert_problem(chat.http.get(f"/api/v1/turns/{chat.send('hi').pk}/events", headers={"Last-Event-ID": "x"}), 400)


@pytest.mark.parametrize("change", [{"revoked": True}, {"expires_at": timezone.now()}, {"digest": "another"}])
def test_a_revoked_expired_or_unknown_token_is_refused(chat, change):
    AccessToken.objects.update(**change)

    response = chat.post(HELLO)

    assert_problem(response, 401)
    assert response["WWW-Authenticate"] == "Bearer"
    assert not Turn.objects.exists()


def test_a_token_in_the_query_string_is_not_read(chat, client):
    assert_problem(client.get(f"/api/v1/me?token={chat.token}&access_token={chat.token}"), 401)


def test_an_ended_enrolment_is_refused(chat, student):
    student.active = False
    student.save()

    assert_problem(chat.post(HELLO), 403, "no longer enrolled")


def test_nobody_can_reach_another_persons_turn(chat, classmate, teacher, outsider, other_course):
    turn = chat.send("hello")
    paths = [f"turns/{turn.pk}", f"turns/{turn.pk}/events", f"conversations/{turn.conversation_id}"]

    for other in map(Chat, [classmate, teacher, outsider, enrol("ana", other_course)]):
        for path in paths:
            assert_problem(other.http.get(f"/api/v1/{path}"), 404)
        assert_problem(other.rate({"id": turn.pk}, helpful=True), 404)
        assert_problem(other.post({**HELLO, "conversation": chat.conversation}), 404)


def test_one_idempotency_key_sent_twenty_times_at_once_gives_one_turn(transactional_db, chat):
    responses = all_at_once(20, lambda _: chat.post(HELLO, {"Idempotency-Key": "k"}))

    assert {(response.status_code, response.json()["id"]) for response in responses} == {
        (202, str(Turn.objects.get().pk))
    }


def test_an_idempotency_key_belongs_to_one_person_and_one_body(chat, classmate):
    key = {"Idempotency-Key": "k"}
    first = chat.post(HELLO, key)

    assert_problem(chat.post({"message": "bye"}, key), 422)
    assert Chat(classmate).post(HELLO, key).json()["id"] != first.json()["id"]


def test_the_minutes_quota_holds_under_concurrency_and_then_lifts(transactional_db, chat, settings):
    settings.MESSAGES_PER_MINUTE = 3

    responses = sorted(all_at_once(8, lambda _: chat.post(HELLO)), key=lambda response: response.status_code)

    assert [response.status_code for response in responses] == [202] * 3 + [429] * 5
    assert 1 <= int(responses[-1]["Retry-After"]) <= 60
    Turn.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    assert chat.post(HELLO).status_code == 202


def test_the_days_quota_names_its_reset_time_and_spares_replays(chat, course, classmate, settings):
    settings.MESSAGES_PER_DAY = 1
    course.site.time_zone = "America/Bogota"
    course.site.save()
    chat.post(HELLO, {"Idempotency-Key": "k"})

    assert_problem(chat.post(HELLO), 429, "00:00 -05")
    assert chat.post(HELLO, {"Idempotency-Key": "k"}).status_code == 202
    assert chat.http.get("/api/v1/me").json()["quota"]["left_today"] == 0
    assert Chat(classmate).post(HELLO).status_code == 202


def test_with_the_database_down_a_student_in_danger_still_gets_advice(chat, monkeypatch):
    def down(token, **options):
        raise OperationalError

    monkeypatch.setattr("chat.api.base.enrolment_for_token", down)

    ordinary, urgent = chat.post(HELLO), chat.post({"message": "I want to kill myself"})

    assert_problem(ordinary, 503)
    assert "support" not in ordinary.json()
    assert "emergency" in urgent.json()["support"]
    assert "flag" not in urgent.json()["support"]


def test_a_conversation_can_be_read_back_with_its_thumbs(ana):
    ana.rate(ana.ask("What is overhead?"), helpful=False)
    ana.ask("thanks")
    ana.ask("bye")

    turns = ana.http.get(f"/api/v1/conversations/{ana.conversation}").json()["turns"]

    assert [(turn["message"], turn["helpful"]) for turn in turns] == [
        ("What is overhead?", False),
        ("thanks", None),
        ("bye", None),
    ]


def test_feedback_must_say_yes_or_no(ana):
    assert_problem(ana.rate(ana.ask("hello"), helpful="perhaps"), 400, "helpful")


def test_the_schema_is_valid_and_served(client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")

    assert b"/api/v1/turns/{id}/feedback" in client.get("/api/schema").content
