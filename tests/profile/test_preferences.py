import random
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.utils import timezone

from courses.roster import enrol
from learners.models import StyleReward, Taste
from learners.profile import may_run_trials, may_score_risk, open_to_risk_scoring
from learners.profile.leanings import Leaning, Rated, pull_of_rewards, side_for_class
from learners.profile.preferences import note_requests, note_reward
from orchestrator.models import Turn
from tests.profile.conftest import Student
from tests.support import text_of

EXAMPLES, THEORY = {"order": "examples"}, {"order": "theory"}


def thumbs(style, *values):
    return [Rated(style, value, 1) for value in values]


def rate(enrolment, answers):
    for answer in answers:
        note_reward(enrolment.pk, uuid4(), timezone.now(), answer)


def style_of(turn):
    return Turn.objects.get(pk=turn["id"]).style


def test_a_passing_request_shapes_one_answer_and_a_second_sets_the_preference(ana, model):
    ana.ask("What is a fixed cost?")

    drawn = ana.ask("can you draw a table?")
    assert (style_of(drawn), bool(drawn["citations"])) == ({"form": "visual"}, True)
    assert "What is a fixed cost?" in model.requests[-1]["messages"][-1]["content"]
    assert style_of(ana.ask("What is overhead?")) == {}

    ana.ask("put it in a table")
    assert ana.preference("form") == ("visual", "feedback")
    assert style_of(ana.ask_afresh("What is a budget?")) == {"form": "visual"}
    assert "table" in text_of(model.requests[-1])


def test_a_standing_request_is_confirmed_by_code_and_the_students_own_setting_wins(ana, model):
    assert "A partir de ahora: primero los ejemplos" in ana.ask("siempre con un ejemplo primero")["reply"]
    assert (ana.preference("order"), model.requests) == (("examples", "feedback"), [])

    ana.change(preferences={"order": "theory"})
    assert "set to theory first" in ana.ask_afresh("Please always start with an example")["reply"]
    assert style_of(ana.ask("What is overhead?")) == THEORY
    assert style_of(ana.ask("can you start with an example?")) == EXAMPLES
    assert ana.preference("order") == ("theory", "student")

    ana.change(preferences={"order": None})
    assert ana.preference("order") == ("examples", "feedback")


def test_a_replaced_reward_counts_once(ana, model):
    ana.ask("From now on keep your answers short")
    turn = ana.ask("What is a fixed cost?")
    ana.ask("thanks, now I get it")
    for helpful in (False, False, True, False, False):
        ana.rate(turn, helpful)

    reward = StyleReward.objects.get()
    assert (reward.value, reward.weight) == (-1, 1)
    assert reward.style == {"order": "theory", "pace": "overview", "short_answers": True}
    assert Taste.objects.get().leanings["short_answers"]["rewarded"] == -1
    assert ana.preference("short_answers") == (True, "feedback")


def test_rewards_undo_a_request_and_a_new_request_outranks_old_rewards(student):
    ana = Student(student)
    note_requests(student.pk, {}, {"short_answers": True}, timezone.now())

    rate(student, thumbs({"short_answers": True}, -1, -1, -1))
    assert ana.preference("short_answers") == (None, "none")

    note_requests(student.pk, {}, {"short_answers": True}, timezone.now())
    rate(student, thumbs({"short_answers": True}, -1))
    assert ana.preference("short_answers") == (True, "feedback")


@pytest.mark.parametrize(
    ("answers", "side"),
    [
        (thumbs(THEORY, *[1] * 20), 0),
        (thumbs(THEORY, 1, 1, 1) + thumbs(EXAMPLES, 1, 1, 1), 0),
        (thumbs(THEORY, -1, -1, -1, -1) + thumbs(EXAMPLES, -1, -1, -1, -1), 0),
        (thumbs(THEORY, -1) + thumbs(EXAMPLES, 1), 0),
        (thumbs(THEORY, -1, -1) + thumbs(EXAMPLES, 1, 1), 1),
        (thumbs(EXAMPLES, -1, -1, -1, -1), -1),
    ],
)
def test_rewards_set_a_preference_only_when_they_tell_the_sides_apart(answers, side):
    assert Leaning(rewarded=pull_of_rewards("order", answers)).side == side


def test_one_request_for_the_opposite_does_not_undo_a_standing_one():
    once = Leaning().after_request(1, 0, standing=True).after_request(-1, 1, standing=False)

    assert (once.side, once.after_request(-1, 2, standing=False).side) == (1, -1)


def test_a_student_starts_from_the_class_once_enough_classmates_agree(course, student, teacher, outsider):
    ana, verdicts = Student(student), thumbs(EXAMPLES, 1) + thumbs(THEORY, -1)
    for enrolment in [teacher, *(enrol(f"peer{number}", course) for number in range(4))]:
        rate(enrolment, verdicts * 2)
    assert ana.preference("order") == (None, "none")

    rate(enrol("fifth", course), verdicts)
    cache.clear()
    assert ana.preference("order") == ("examples", "class")
    assert Student(outsider).preference("order") == (None, "none")

    note_requests(student.pk, {}, THEORY, timezone.now())
    assert ana.preference("order") == ("theory", "feedback")


def test_chance_seldom_gives_a_class_a_preference():
    chance = random.Random(0)

    def student():
        return [Rated(chance.choice([EXAMPLES, THEORY]), chance.choice([1, 1, -1]), 1) for _ in range(4)]

    assert sum(side_for_class("order", [student() for _ in range(30)]) != 0 for _ in range(200)) <= 8


def test_switches_are_on_by_default_and_hold_in_every_course(student, classmate, course, other_course):
    elsewhere = Student(enrol("ana", other_course))
    assert elsewhere.profile()["switches"] == {"memory": True, "risk_scoring": True, "trials": True}
    assert (may_score_risk(student.person_id), may_run_trials(student.person_id)) == (True, True)

    Student(student).change(switches={"risk_scoring": False})
    assert (may_score_risk(student.person_id), may_run_trials(student.person_id)) == (False, True)
    assert list(open_to_risk_scoring(course.enrolments.all())) == [classmate]

    changed = elsewhere.change(switches={"trials": False}).json()
    assert changed["switches"] == {"memory": True, "risk_scoring": False, "trials": False}
    assert not may_run_trials(student.person_id)


def test_a_wrong_change_is_refused_whole(student):
    ana = Student(student)
    before = ana.profile()

    for wrong in [
        {"preferences": {"order": "steps"}},
        {"preferences": {"order": ["theory"]}},
        {"preferences": {"colour": "red"}},
        {"preferences": {"short_answers": "maybe"}},
        {"preferences": []},
        {"switches": {"memmory": False}},
        {"switches": {"memory": None}},
        {"memory": False},
    ]:
        assert ana.change(**{"switches": {"trials": False}, **wrong}).status_code == 400, wrong
    assert ana.profile() == before
