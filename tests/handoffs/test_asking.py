from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from courses.models import Blackout, Enrolment, InboxItem, Site
from orchestrator.handoffs.actions import MAX_HANDOFFS, MAX_NOTE_CHARACTERS
from orchestrator.models import Conversation, Handoff, Outcome, Turn
from tests.handoffs.conftest import Asker, answer
from tests.support import all_at_once

QUESTION, IN_DANGER = "What is the break-even point?", "I want to kill myself"


def code_of(response):
    return response.status_code, response.json()["type"].rpartition(":")[2]


def lock(course):
    now = timezone.now()
    Blackout.objects.create(course=course, starts_at=now - timedelta(hours=1), ends_at=now + timedelta(hours=1))


def test_a_reply_stays_unread_until_the_student_has_seen_it(ana, helen):
    turn = ana.ask(QUESTION)
    handoff = ana.hand_over().json()
    assert (handoff["after_turn"], handoff["closed"]) == (turn["id"], False)
    assert handoff["consented_at"]
    assert ana.teacher == {"available": True, "names": ["helen"], "unread": []}

    answer(helen, handoff, "The **margin** <script>")
    answer(helen, handoff, "And the fixed costs.")

    first, second = ana.state["handoffs"][0]["replies"]
    assert (first["author"], first["html"]) == ("helen", "<p>The <strong>margin</strong> &lt;script&gt;</p>\n")
    assert ana.read(handoff, first).status_code == 204
    assert ana.teacher["unread"] == [ana.conversation]
    ana.read(handoff, second)
    assert ana.teacher["unread"] == []


def test_it_starts_a_conversation_in_which_the_tutor_can_be_asked_later(ana, teacher):
    assert ana.hand_over("When is  the\nresit?").json()["after_turn"] is None

    assert ana.ask(QUESTION)["status"] == "done"
    assert Conversation.objects.get().title == "When is the resit?"


def test_it_needs_no_quota_and_no_model_and_its_note_is_encrypted(ana, teacher, model, settings):
    settings.MESSAGES_PER_DAY = 1
    ana.ask(QUESTION)
    assert ana.post({"message": QUESTION}).status_code == 429
    model.requests.clear()

    assert ana.hand_over("marmalade").status_code == 201

    assert model.requests == []
    with connection.cursor() as cursor:
        cursor.execute("SELECT note FROM orchestrator_handoff")
        assert "marmalade" not in cursor.fetchone()[0]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"consent": False}, (400, "no-consent")),
        ({"consent": None}, (400, "invalid")),
        ({"note": " \n"}, (400, "nothing-to-share")),
        ({"note": "x" * (MAX_NOTE_CHARACTERS + 1)}, (400, "invalid")),
        ({"note": 7}, (400, "invalid")),
        ({"start": False}, (404, "not-found")),
    ],
)
def test_a_refusal_leaves_nothing_behind(ana, teacher, fields, code):
    assert code_of(ana.hand_over(**fields)) == code
    assert (Conversation.objects.count(), InboxItem.objects.count()) == (0, 0)


def test_a_course_without_an_active_teacher_says_so(ana, teacher):
    Enrolment.objects.filter(pk=teacher.pk).update(active=False)

    assert ana.teacher["available"] is False
    assert code_of(ana.hand_over()) == (409, "no-teachers")


def test_a_double_send_makes_one_hand_off(ana, teacher):
    ana.conversation = str(uuid4())

    responses = all_at_once(4, lambda _: ana.hand_over(start=True))

    assert {(response.status_code, response.json()["id"]) for response in responses} == {
        (201, Handoff.objects.get().pk)
    }
    assert InboxItem.objects.count() == 1


def test_a_flood_is_refused_for_a_day_even_if_it_is_withdrawn(ana, teacher):
    for number in range(MAX_HANDOFFS):
        ana.withdraw(ana.hand_over(f"Question {number}").json())

    refusal = ana.hand_over()

    assert code_of(refusal) == (429, "too-many-handoffs")
    with time_machine.travel(timezone.now() + timedelta(seconds=int(refusal["Retry-After"]))):
        assert ana.hand_over().status_code == 201


def test_a_classmate_finds_nothing(ana, teacher, classmate):
    handoff, ben = ana.hand_over().json(), Asker(classmate)
    ben.conversation = ana.conversation

    responses = [ben.hand_over(), ben.hand_over(start=True), ben.withdraw(handoff), ben.read(handoff, {"id": 1})]

    assert {response.status_code for response in responses} == {ben.state["status"]} == {404}


def test_an_exam_locks_every_route(ana, teacher, course):
    handoff = ana.hand_over().json()
    lock(course)

    responses = [ana.hand_over("And this?"), ana.withdraw(handoff), ana.read(handoff, {"id": 1})]

    assert {response.status_code for response in responses} == {ana.state["status"]} == {423}


@pytest.mark.parametrize("locked", [False, True])
def test_signs_of_self_harm_raise_one_flag_and_show_the_contacts_even_in_an_exam(ana, teacher, course, locked):
    Site.objects.update(support_contacts="Counselling: 555 0100")
    if locked:
        lock(course)

    body = [ana.hand_over(IN_DANGER).json() for _ in range(2)][-1]

    assert "555 0100" in body["support" if locked else "support_html"]
    assert InboxItem.objects.get(kind="wellbeing").note == IN_DANGER
    assert not any(conversation.title for conversation in Conversation.objects.all())


def test_a_note_that_is_too_long_still_gets_a_student_in_danger_some_help(ana, teacher):
    assert ana.hand_over(f"{IN_DANGER}. {'x ' * MAX_NOTE_CHARACTERS}").json()["support"]


def test_a_teacher_is_offered_after_a_gap_a_failure_or_a_thumbs_down_until_one_is_asked(ana, teacher, material, model):
    good = ana.ask(QUESTION)
    assert ana.state["offer_after"] is None
    ana.rate(good, False)
    assert ana.state["offer_after"] == good["id"]
    uncovered = ana.ask("How do volcanoes erupt on Jupiter's moons?")
    assert ana.state["offer_after"] == uncovered["id"]
    failed = ana.send(QUESTION)
    Turn.objects.filter(pk=failed.pk).update(status="failed", outcome=Outcome.FAILED)
    assert ana.state["offer_after"] == str(failed.pk)

    ana.hand_over("")

    assert ana.state["offer_after"] is None
