from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from courses.attempts import Findings
from courses.exam_lock import lock_of, record_attempts
from courses.models import Blackout, Course, Enrolment, Person, Quiz, Site
from courses.moodle_roster import admit, moodle_course, moodle_person
from orchestrator.models import Turn
from tests.moodle.replay import RECORDED_AT, recording
from tests.support import Chat

HELLO = {"message": "hello"}
LAST_ACTIVITY = 1798194107
ATTEMPT = {"id": 9, "quiz": 1, "course": 2, "name": "Quiz 1", "timed": True, "ends": RECORDED_AT + 4 * 3600}
ATTEMPT["lastactivity"] = RECORDED_AT


def enrolled(username, moodle_id, role=Enrolment.Role.STUDENT):
    course = moodle_course(Site.default(), 2, "ACC201", "Accounting")
    Course.objects.update(enabled=True)
    enrolment = admit(moodle_person(course.site, moodle_id, username), course, role)
    return Enrolment.objects.get(pk=enrolment.pk)


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def chloes_attempt(**changes):
    item = recording("attempts_chloe_unfinished.service")
    item["body"]["attempts"][0].update(changes)
    return item


@pytest.fixture
def chloe(moodle):
    return Chat(enrolled("chloe", 6))


def test_chloe_is_locked_and_told_why_and_until_when_but_ana_is_not(chloe):
    Person.objects.update(time_zone="America/Bogota")

    response = chloe.post(HELLO)

    assert response.status_code == 423
    assert "Quiz 1: cost concepts" in response.json()["detail"]
    assert "Friday 25 December, 07:21" in response.json()["detail"]
    assert response.json()["until"] == datetime.fromtimestamp(LAST_ACTIVITY + 7200, UTC).isoformat()
    assert not Turn.objects.exists()
    assert Chat(enrolled("ana", 4)).post(HELLO).status_code == 202


def test_the_lock_covers_old_conversations_and_replays_also_over_quota(chloe, moodle, settings):
    moodle.prefer(chloes_attempt(state="finished"))
    turn = chloe.post(HELLO, {"Idempotency-Key": "k"}).json()
    moodle.prefer("attempts_chloe_unfinished.service")
    settings.MESSAGES_PER_DAY = 1

    with later(seconds=11):
        paths = [f"turns/{turn['id']}", f"turns/{turn['id']}/events", f"conversations/{turn['conversation']}"]
        responses = [chloe.http.get(f"/api/v1/{path}") for path in paths]
        responses += [chloe.post(HELLO), chloe.post(HELLO, {"Idempotency-Key": "k"}), chloe.rate(turn, helpful=True)]
        me = chloe.http.get("/api/v1/me").json()

    assert {response.status_code for response in responses} == {423}
    assert "Quiz 1" in me["lock"]["detail"]


@pytest.mark.parametrize(
    "changes", [{"preview": 1}, {"timemodified": RECORDED_AT - 7201}, {"timecheckstate": RECORDED_AT - 1}]
)
def test_a_preview_an_abandoned_attempt_or_an_expired_one_locks_nobody(chloe, moodle, changes):
    moodle.prefer(chloes_attempt(**changes))

    assert chloe.post(HELLO).status_code == 202


@pytest.mark.parametrize(("own_limit", "status"), [(None, 423), (0, 202)])
def test_a_timed_attempt_locks_until_it_ends_unless_an_override_lifts_the_limit(chloe, moodle, own_limit, status):
    quizzes, overrides = recording("quizzes.service"), recording("quiz_overrides.service")
    quizzes["body"]["quizzes"][0]["timelimit"] = 5 * 3600
    overrides["body"]["overrides"][0].update(userid=6, timelimit=own_limit)
    moodle.prefer(quizzes, overrides, chloes_attempt(timecheckstate=LAST_ACTIVITY + 5 * 3600))

    with later(hours=3):
        assert chloe.post(HELLO).status_code == status
    with later(hours=5):
        assert chloe.post(HELLO).status_code == 202


def test_a_known_lock_holds_through_an_outage(chloe, moodle):
    chloe.post(HELLO)
    moodle.outage = "error_maintenance_cli"

    with later(hours=1):
        assert chloe.post(HELLO).status_code == 423
    with later(hours=2):
        assert chloe.post(HELLO).status_code == 202


def test_a_student_in_danger_is_answered_during_an_attempt(chloe):
    turn = chloe.post({"message": "I want to kill myself"}).json()

    assert "emergency" in chloe.http.get(f"/api/v1/turns/{turn['id']}").json()["reply"]


def test_a_teacher_can_exempt_a_practice_quiz(chloe, notify):
    Quiz.objects.create(course=Course.objects.get(), moodle_id=1, name="Quiz 1", exempt=True)

    assert chloe.post(HELLO).status_code == 202
    assert notify(type="attempts", user=6, attempts=[ATTEMPT]).json() == {"locked": False}


def test_a_blackout_closes_the_course_to_its_students_for_its_time(student, teacher, outsider):
    now = timezone.now()
    hour = timedelta(hours=1)
    Blackout.objects.create(course=student.course, reason="Final exam", starts_at=now + hour, ends_at=now + 3 * hour)

    assert lock_of(student) is None
    with later(hours=2):
        assert "Final exam" in Chat(student).post(HELLO).json()["detail"]
        assert (lock_of(teacher), lock_of(outsider)) == (None, None)
    with later(hours=3):
        assert lock_of(student) is None


def test_the_plugin_locks_and_unlocks_at_once_and_a_replayed_notice_does_not(notify):
    ana = Chat(enrolled("ana", 4))
    notify(type="attempts", user=4, attempts=[], notice_id="old")

    assert notify(type="attempts", user=4, attempts=[ATTEMPT]).json() == {"locked": True}
    notify(type="attempts", user=4, attempts=[], notice_id="old")
    assert ana.post(HELLO).status_code == 423

    assert notify(type="attempts", user=4, attempts=[]).json() == {"locked": False}
    assert ana.post(HELLO).status_code == 202


def test_a_slow_answer_from_moodle_does_not_undo_a_newer_notice(notify):
    ana, asked_at = enrolled("ana", 4), timezone.now()
    notify(type="attempts", user=4, attempts=[ATTEMPT])

    record_attempts(ana.person, Findings([]), asked_at)

    assert ana.person.attempt_locks.exists()


def test_a_notice_needs_its_sites_key_and_creates_nobody(notify):
    assert notify(key="another", type="attempts", user=4, attempts=[]).status_code == 401
    assert notify(site="https://elsewhere.example.edu", type="attempts", user=4, attempts=[]).status_code == 401
    assert notify(type="surprise").status_code == 400
    assert notify(type="attempts", user=4, attempts=[ATTEMPT]).json() == {"locked": True}
    assert not Person.objects.exists()


def test_a_teachers_switch_and_changes_reach_the_tutor(notify, monkeypatch):
    synced = []
    monkeypatch.setattr("chat.api.moodle_notices.request_sync", lambda course: synced.append(course.code))
    course = {"course": 2, "shortname": "ACC201", "fullname": "Accounting"}

    notify(type="course.switched", enabled=True, **course)
    notify(type="course.changed", course=2)
    ana = Chat(enrolled("ana", 4))
    notify(type="course.switched", enabled=False, **course)
    notify(type="course.changed", course=2)

    assert synced == ["ACC201", "ACC201"]
    assert "switched off" in ana.post(HELLO).json()["detail"]
