"""What an empty conversation offers, and that each offer gets a real answer."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from courses.models import Course, Site
from courses.roster import enrol
from orchestrator.models import Turn
from tests.moodle.synced import sync_recorded_course
from tests.support import Chat

FIXED_COSTS, GROUP_B_ONLY, HIDDEN, CASE_STUDY, QUIZ, VARIABLES = 3, 22, 20, 13, 18, 29
EVENTS = "core_calendar_get_action_events_by_timesort"


@pytest.fixture(autouse=True)
def _no_hurry(settings):
    settings.MESSAGES_PER_MINUTE = 100


@pytest.fixture
def acc201(moodle):
    moodle.install_plugin()
    return sync_recorded_course("ACC201")


def starters(chat, language="en", **query):
    return chat.http.get("/api/v1/me/starters", query, headers={"Accept-Language": language}).json()["starters"]


def of_kind(kind, chat, language="en", **query):
    return next((each for each in starters(chat, language, **query) if each["kind"] == kind), None)


def press(chat, starter, module=None):
    return chat.ask_afresh(starter["message"], practise=starter["practise"], page={"module": module})


@pytest.mark.parametrize(("code", "module"), [("ACC201", FIXED_COSTS), ("PY101", VARIABLES)])
def test_each_starter_of_a_page_is_answered_in_the_interfaces_language_whatever_the_courses(moodle, code, module):
    moodle.install_plugin()
    ana = Chat(enrol("ana", sync_recorded_course(code)))

    for language in ("en", "es"):
        offered = starters(ana, language, module=module)
        assert [each["kind"] for each in offered[:2]] == ["page", "deadline"]
        for starter in offered:
            turn = press(ana, starter, module)
            intent = "administrative" if starter["kind"] == "deadline" else "conceptual"
            assert (turn["language"], turn["intent"], bool(turn["citations"])) == (language, intent, True), starter


def test_a_page_is_named_only_to_those_who_may_see_it_and_no_model_is_called(acc201, model):
    ana, ben = Chat(enrol("ana", acc201)), Chat(enrol("ben", acc201))
    address = acc201.documents.filter(title="Fixed and variable costs").get().url

    assert of_kind("page", ana, url=address)["label"] == "Summarise “Fixed and variable costs”"
    assert of_kind("page", ben, module=GROUP_B_ONLY)["label"] == "Summarise “Group B case data”"
    for module in (GROUP_B_ONLY, HIDDEN, QUIZ, 999):
        assert starters(ana, module=module) == starters(ana)
    assert of_kind("page", ana, url=address.replace("mod/page/view.php?id=3", "course/view.php?id=2")) is None
    assert ana.http.get("/api/v1/me/starters?module=three").status_code == 400
    assert Chat(enrol("chloe", acc201)).http.get("/api/v1/me/starters").status_code == 423
    assert model.requests == []


def test_on_an_assignment_it_asks_for_as_much_help_as_the_teacher_allows(acc201):
    ana = Chat(enrol("ana", acc201))

    for level, wording in {
        "hints": ("a hint", "pista"),
        "steps": ("step by", "paso a"),
        "full": ("with", "con"),
    }.items():
        Course.objects.update(graded_help=level)
        for language, words in zip(("en", "es"), wording, strict=True):
            starter = of_kind("graded", ana, language, module=CASE_STUDY, quick=True)
            turn = press(ana, starter, CASE_STUDY)
            assert words in starter["label"]
            assert starter["reason"] == "Break-even case study"
            assert (turn["language"], bool(turn["citations"])) == (language, True), turn["reply"]
            assert Turn.objects.get(pk=turn["id"]).help_level == level


def test_the_next_deadline_takes_the_place_of_what_is_due_but_only_with_consent(acc201, moodle):
    ana = Chat(enrol("ana", acc201))
    moodle.calls.clear()
    quick = starters(ana, quick=True)
    assert EVENTS not in [function for _, function, _ in moodle.calls]
    for language in ("en", "es"):
        assert "Break-even case study" in press(ana, of_kind("due", ana, language, quick=True))["reply"]

    deadline, *others = starters(ana)

    assert (deadline["label"], deadline["reason"], others) == ("Break-even case study", "Due Wednesday", quick[1:])
    assert of_kind("deadline", ana, "es")["reason"] == "Vence el miércoles"
    for days, reason in {4: "Due tomorrow", 5: "Due today"}.items():
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert of_kind("deadline", ana)["reason"] == reason
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    assert {each["kind"] for each in starters(ana)} == {"topic"}


def test_a_course_with_no_material_offers_nothing(student):
    assert starters(Chat(student)) == []
