import pytest
from django.db import OperationalError
from django.test import Client

from chat.api import submitting
from courses.models import Site
from orchestrator.models import Turn
from orchestrator.turns import watching
from orchestrator.turns.accepting import Submission, accept_message
from orchestrator.turns.backlog import COUNT_EVERY, refuse_if_overloaded
from tests.support import Chat

IN_DANGER = {"message": "I want to kill myself"}


@pytest.fixture
def chat(transactional_db, student, monkeypatch):
    monkeypatch.setattr(submitting, "_contacts_by_site", {})
    Site.objects.update(support_contacts="Night line: 555 0100")
    return Chat(student)


def away(*_, **__):
    raise OperationalError


def test_past_the_limit_a_message_gets_503_unless_it_was_accepted_or_needs_support(chat, settings):
    settings.MAX_OPEN_TURNS = 2

    def send(key):
        return chat.http.post("/api/v1/turns", {"message": "Hi"}, "application/json", headers={"Idempotency-Key": key})

    assert [send(key).status_code for key in "abca"] == [202, 202, 503, 202]
    refusal = send("c")
    assert f"Try again in {refusal['Retry-After']} seconds" in refusal.json()["detail"]
    assert "Night line" in chat.post(IN_DANGER).json()["reply"]

    Turn.objects.update(status="done", due_at=None)
    assert send("c").status_code == 202


def test_five_hundred_open_turns_are_no_overload_and_are_seldom_counted(student, django_assert_num_queries):
    first = accept_message(student, Submission("Hello"))
    Turn.objects.bulk_create(
        Turn(enrolment=student, conversation=first.conversation, number=number) for number in range(2, 501)
    )

    with django_assert_num_queries(2):
        for _ in range(2 * COUNT_EVERY):
            refuse_if_overloaded()


def test_without_the_database_a_student_in_danger_still_gets_the_sites_contacts(chat, monkeypatch):
    chat.post({"message": "Hello"})
    monkeypatch.setattr("chat.api.base.enrolment_for_token", away)

    response = chat.post(IN_DANGER)

    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert "Night line" in response.json()["support"]


def test_without_the_database_a_page_gets_503_too(admin_user, monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(admin_user)
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", away)
    response = client.get("/admin/")
    monkeypatch.undo()

    assert (response.status_code, response["Retry-After"]) == (503, "10")


def test_a_wait_for_a_reply_outlasts_a_lost_connection(student, monkeypatch):
    turn = accept_message(student, Submission("Hello"))
    monkeypatch.setattr(watching, "_open", away)

    assert watching.wait_for_reply(turn, 0.05) == turn
