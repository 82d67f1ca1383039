import pytest
from django.utils import timezone

from courses.models import Course, Enrolment, Person, Site
from courses.moodle_roster import admit, moodle_course, moodle_person
from ela.demo_coursework import hand_in, set_exercises
from tests.mcp_server.assistant import Assistant
from tests.practice.conftest import Learner
from toolbox import audit
from toolbox.models import AuditEntry

TOOLS = ["my_deadlines", "my_grades", "my_mastery"]


def logged():
    return list(AuditEntry.objects.filter(channel="mcp").order_by("number").values_list("tool", "action"))


@pytest.fixture
def in_moodle(moodle, address):
    def connect(username, moodle_id):
        course = moodle_course(Site.default(), 2, "ACC201", "Accounting")
        Course.objects.update(enabled=True)
        person = moodle_person(course.site, moodle_id, username)
        return Assistant(address, admit(person, course, Enrolment.Role.STUDENT))

    return connect


def test_each_student_gets_only_their_own_work_and_each_access_is_logged(assistant, address, student, classmate):
    now = timezone.now()
    exercises = set_exercises(student.course, now)
    hand_in(student, exercises, [(0, 0.9), (0, 0.8), (0, 0.7), None, None], now)
    hand_in(classmate, exercises, [(0, 0.31), None, None, None, None], now)

    assert [grade["mark"] for grade in assistant.call("my_grades")["grades"]] == [90, 80, 70]
    assert [each["overdue"] for each in assistant.call("my_deadlines")["deadlines"]] == [True, False]
    assert [grade["mark"] for grade in Assistant(address, classmate).call("my_grades")["grades"]] == [31]
    assert logged() == [("my_grades", "read"), ("my_deadlines", "read"), ("my_grades", "read")]
    assert AuditEntry.objects.filter(enrolment_number=student.pk).count() == 2
    assert audit.verify().last_number == 3


def test_mastery_is_the_students_own(assistant, address, student, classmate, notes, monkeypatch):
    monkeypatch.setattr("orchestrator.turns.accepting.wake_worker", lambda turn_id: None)
    notes.stock(notes.cost, 1)
    ana = Learner(student)
    ana.answer(ana.quiz(notes.cost))

    hers, his = (each.call("my_mastery")["concepts"] for each in (assistant, Assistant(address, classmate)))

    assert {each["name"]: each["mastery"] for each in hers if each["answers"]} == {
        "variable cost": round(ana.progress()["variable cost"]["mastery"], 2)
    }
    assert {(each["answers"], each["mastery"]) for each in his} == {(0, None)}


def test_moodles_records_come_without_what_it_hides(in_moodle):
    ana, ben = in_moodle("ana", 4), in_moodle("ben", 5)

    hers, his, deadlines = ana.call("my_grades"), ben.call("my_grades"), ana.call("my_deadlines")

    assert any(grade["mark"] for grade in hers["grades"])
    assert hers != his
    assert deadlines["deadlines"]
    assert "SECRET-" not in str([hers, his, deadlines])


def test_records_that_leave_in_a_reply_are_logged_too(in_moodle):
    in_moodle("ana", 4).call("ask_tutor", message="What are my grades?")

    assert logged() == [("ask_tutor", "read")]


def test_an_open_quiz_attempt_locks_it(in_moodle):
    assert "Quiz 1" in in_moodle("chloe", 6).refusal("my_grades")


def test_where_the_site_asks_for_consent_nothing_is_read_without_it(assistant):
    Site.objects.update(consent_rule=Site.Consent.STUDENT)

    assert ["not agreed" in assistant.refusal(tool) for tool in TOOLS] == [True] * 3
    Person.objects.update(records_consent=True)
    assert "no academic record" in assistant.refusal("my_grades")
    assert logged() == [*((tool, "refused") for tool in TOOLS), ("my_grades", "read")]
