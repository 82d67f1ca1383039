from datetime import timedelta
from itertools import pairwise

import pytest
import time_machine

from courses.models import Course, Person, Site
from orchestrator import tasks
from orchestrator.models.outbox import OutboxItem
from orchestrator.outbox.sending import MAX_ATTEMPTS
from storage.leases import claim
from tests.handoffs.conftest import answer, page_of
from tests.moodle.replay import RECORDS_TOKEN

FUNCTION, IDS = "local_elatutor_notify_of_reply", {"courseid": "2", "userid": "3"}


def scripted(body):
    return {"function": FUNCTION, "params": IDS, "status": 200, "content_type": "application/json", "body": body}


def notifications(moodle):
    return [(token, parameters) for token, function, parameters in moodle.calls if function == FUNCTION]


def sweep_when_due():
    due_at = OutboxItem.objects.get().due_at
    with time_machine.travel(due_at + timedelta(seconds=1)):
        tasks.sweep()
    return due_at


@pytest.fixture
def handoff(moodle, ana, helen, monkeypatch):
    """From a student who came from a Moodle with the plugin. A wake-up reaches a worker at once."""
    monkeypatch.setattr(
        tasks.send_from_outbox, "apply_async", lambda arguments, **_: tasks.send_from_outbox(*arguments)
    )
    monkeypatch.setattr(tasks.do_job, "apply_async", lambda *_, **__: None)
    handoff = ana.hand_over().json()
    Site.objects.update(has_plugin=True)
    Course.objects.update(moodle_id=2)
    Person.objects.filter(username="ana").update(moodle_id=3)
    moodle.prefer(scripted({"sent": True}))
    return handoff


def test_moodle_gets_two_ids_once_and_no_text(moodle, helen, handoff):
    page = answer(helen, handoff).text
    tasks.send_from_outbox(OutboxItem.objects.get().pk)

    assert notifications(moodle) == [(RECORDS_TOKEN, IDS)]
    assert "Notified in Moodle on" in page


def test_a_site_without_the_plugin_is_not_called(moodle, helen, handoff):
    Site.objects.update(has_plugin=False)

    answer(helen, handoff)

    assert (notifications(moodle), OutboxItem.objects.count()) == ([], 0)


def test_it_waits_while_moodle_is_down_and_goes_when_it_is_back(moodle, helen, handoff):
    moodle.outage = "error_maintenance"
    assert "Not notified yet; the next try is at" in answer(helen, handoff).text
    tasks.sweep()
    tasks.send_from_outbox(OutboxItem.objects.get().pk)
    assert len(notifications(moodle)) == 1

    moodle.outage = None
    sweep_when_due()

    assert len(notifications(moodle)) == 2
    assert "Notified in Moodle on" in helen.get(page_of(handoff)).text


def test_the_pauses_grow_and_the_attempts_end(moodle, helen, handoff):
    moodle.outage = "error_maintenance"
    answer(helen, handoff)

    times = [sweep_when_due() for _ in range(MAX_ATTEMPTS - 1)]

    minutes = [round((later - earlier).total_seconds()) // 60 for earlier, later in pairwise(times)]
    assert minutes == [1, 4, 13, 40, 121, 360, 360, 360]
    assert (len(notifications(moodle)), OutboxItem.objects.get().due_at) == (MAX_ATTEMPTS, None)
    assert "Not notified in Moodle." in helen.get(page_of(handoff)).text


def test_the_sweep_recovers_what_a_killed_worker_held(moodle, helen, handoff, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tasks.send_from_outbox, "apply_async", lambda *_, **__: claim(OutboxItem.objects.get()))
        answer(helen, handoff)

    sweep_when_due()

    assert OutboxItem.objects.values_list("status", "attempt").get() == ("done", 2)


def test_a_student_whom_moodle_turns_away_is_not_tried_again(moodle, helen, handoff):
    moodle.prefer(scripted({"sent": False}))

    assert "can no longer use the tutor" in answer(helen, handoff).text
    assert OutboxItem.objects.get().status == "failed"


def test_a_reply_that_was_read_meanwhile_needs_none_and_a_deleted_one_leaves_nothing(moodle, ana, helen, handoff):
    moodle.outage = "error_maintenance"
    answer(helen, handoff)
    Site.objects.update(has_plugin=False)  # so that the student's requests ask nothing of Moodle
    ana.read(handoff, ana.state["handoffs"][0]["replies"][0])

    sweep_when_due()

    assert len(notifications(moodle)) == 1
    assert "Read on" in helen.get(page_of(handoff)).text
    ana.http.delete(f"/api/v1/conversations/{ana.conversation}")
    assert not OutboxItem.objects.exists()
