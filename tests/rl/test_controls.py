from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from courses.models import InboxItem
from domain.vocabulary import Basis
from rl import controls
from rl.cells import Source, Tally, Version
from rl.models import Reward
from rl.table import record_reward
from tests.rl.tables import OPTIONS, a_new_students_answer, lots_in, react, set_policy, settled, table_of

pytestmark = pytest.mark.django_db(transaction=True)
OLD, NEW = Version("old-model", "a+b"), Version("new-model", "a+c")


@pytest.fixture(autouse=True)
def _adaptive(settings):
    settings.POLICY_MODE = "adaptive"


@pytest.fixture
def learnt(course):
    react(course, "pedagogical", good=1, bad=9, version=OLD)
    react(course, "technical", good=9, bad=1, version=OLD)
    return table_of(course)


def test_a_reset_forgets_here_and_across_the_site_and_can_be_undone(course, other_course, learnt):
    before = controls.reset(course, "helen")
    assert table_of(course) == {}
    assert {settled(each).basis for each in (course, other_course)} == {Basis.HEURISTIC}
    assert Reward.objects.count() == before.reactions == 20

    controls.restore(before, "helen")
    assert table_of(course) == learnt
    assert {settled(each).strategy for each in (course, other_course)} == {"technical"}


def test_a_changed_thumb_does_not_disturb_a_restored_table(course):
    answer = a_new_students_answer(course, "technical")
    record_reward(answer, 1, Source.THUMBS)
    snapshot = controls.take_snapshot(course, "", "helen")
    record_reward(answer, -1, Source.THUMBS)
    controls.restore(snapshot, "helen")

    record_reward(answer, 1, Source.PRACTICE)

    assert table_of(course) == {"technical": Tally(positive=1)}


def rate_repeatedly(course, student, times):
    for strategy in OPTIONS * times:
        answer = replace(a_new_students_answer(course, strategy), student_id=student.person_id)
        record_reward(answer, 1 if strategy == "technical" else -1, Source.THUMBS)


def test_a_lone_student_moves_neither_the_trials_nor_the_site_even_after_a_restore(course, other_course, student):
    rate_repeatedly(course, student, 4)
    controls.restore(controls.take_snapshot(course, "", "helen"), "helen")
    rate_repeatedly(course, student, 4)

    assert table_of(course)["technical"] == Tally(positive=3)
    for each in (course, other_course):
        chances = {lot.strategy: lot.probability for lot in reversed(lots_in(each))}
        assert chances["technical"] < 0.3 < chances["pedagogical"]


def test_ageing_the_site_reaches_what_a_frozen_course_holds(other_course, learnt):
    set_policy(other_course, frozen=True)
    assert settled(other_course).basis == Basis.POLICY

    call_command("policy", "age", "--model", OLD.model)

    assert settled(other_course).basis == Basis.HEURISTIC


def test_a_frozen_course_learns_nothing_here_or_from_others_until_it_is_thawed(course, other_course, learnt):
    early = a_new_students_answer(course, "technical")
    record_reward(early, 1, Source.THUMBS)
    set_policy(course, frozen=True)
    table, lots = table_of(course), lots_in(course)

    record_reward(early, -1, Source.THUMBS)
    react(course, "technical", bad=10)
    react(other_course, "pedagogical", good=15)
    react(other_course, "technical", bad=15)
    assert (table_of(course), lots_in(course), lots[0].strategy) == (table, lots, "technical")

    set_policy(course, frozen=False)
    assert lots_in(course)[0].reason != lots[0].reason


@pytest.mark.parametrize("which", [["ACC101", "--model", "old-model"], ["--prompt", "b"], ["--prompt", "a+b"]])
def test_ageing_removes_one_versions_evidence_even_from_a_restored_table(course, learnt, which):
    react(course, "pedagogical", good=2, version=NEW)
    controls.restore(controls.take_snapshot(course, "", "helen"), "helen")

    call_command("policy", "age", *which)

    assert table_of(course) == {"pedagogical": Tally(positive=2)}
    assert list(controls.footprints(course)) == [NEW]


def test_the_command_saves_resets_restores_and_shows(course, other_course, learnt, capsys):
    call_command("policy", "snapshot", "acc101", "--note", "week 3")
    number = str(course.policy_snapshots.get().pk)
    for arguments in (
        ["reset", "ACC101"],
        ["restore", "ACC101", number],
        ["mode", "ACC101", "Greedy"],
        ["show", "ACC101"],
    ):
        call_command("policy", *arguments)

    shown = " ".join(capsys.readouterr().out.split())
    assert "ACC101: greedy mode conceptual" in shown
    assert "basic, neutral technical policy trials 0% reactions 20" in shown
    assert "reactions 20 week 3" in shown
    for arguments, fault in ((["restore", "BIO101", number], "no snapshot"), (["age", "--model", "x"], "No evidence")):
        with pytest.raises(CommandError, match=fault):
            call_command("policy", *arguments)


def do_badly(course):
    for _ in range(10):
        react(course, "technical", bad=10, heuristic_strategy="pedagogical", heuristic_probability=0.5)
        react(course, "pedagogical", good=10, heuristic_strategy="pedagogical", heuristic_probability=0.5)


def test_a_policy_that_does_harm_returns_to_the_heuristic_and_tells_the_teacher_once(course, capsys):
    do_badly(course)

    assert lots_in(course) == [settled(course)]
    assert "50 fewer good reactions in 100" in InboxItem.objects.get(course=course, kind="policy").note
    call_command("evaluate", "policy", "ACC101")
    assert "does worse than the heuristic. Gain: -50.0 good reactions in 100" in capsys.readouterr().out

    set_policy(course, mode="adaptive")
    react(course, "pedagogical", good=20, heuristic_strategy="pedagogical", heuristic_probability=0.9)
    course.policy.refresh_from_db()
    assert course.policy.mode == "adaptive"


def test_the_evaluation_says_when_there_is_too_little_data(course, capsys):
    react(course, "technical", good=7, heuristic_strategy="pedagogical", heuristic_probability=0.5)
    react(course, "technical", good=3)  # no lots were drawn

    call_command("evaluate", "policy")
    call_command("evaluate", "policy", "ACC101", "--json", "--since", "2999-01-01")

    of_course, of_site, as_json = capsys.readouterr().out.splitlines()
    assert of_course.startswith(
        "ACC101: Too little data to estimate a gain: it needs 100 comparable reactions, and has 7"
    )
    assert of_site.startswith("All courses: Too little data")
    assert as_json.startswith('{"course": "ACC101", "estimate": null, "interval": null, "reactions": 0')
