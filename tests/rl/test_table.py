from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.models import Site
from courses.roster import add_course
from domain.vocabulary import Basis, Level
from rl.cells import Source, Tally
from rl.models import QValue, Reward
from rl.table import knowledge_for, record_reward
from tests.rl.tables import STATE, a_new_students_answer, react, set_policy, settled, table_of
from tests.support import all_at_once

KEYWORDS, THUMBS = Source.KEYWORDS, Source.THUMBS


@pytest.fixture
def answer(course):
    return lambda: a_new_students_answer(course, "pedagogical")


@pytest.mark.parametrize(("rewards", "q"), [([1, 1, -1], 0.33), ([1] * 19 + [0], 0.95)])
def test_q_is_the_running_average(answer, rewards, q):
    expected = 0
    for n, reward in enumerate(rewards):
        record_reward(answer(), reward, KEYWORDS)
        expected = (expected * n + reward) / (n + 1)
        assert QValue.objects.get().q == pytest.approx(expected)

    assert round(QValue.objects.get().q, 2) == q


@pytest.mark.parametrize(
    ("rewards", "tally", "source"),
    [
        ([(1, KEYWORDS), (-1, KEYWORDS)], Tally(1, 0, 0), KEYWORDS),
        ([(0, KEYWORDS), (-1, THUMBS)], Tally(0, 0, 1), THUMBS),
        ([(1, THUMBS), (-1, KEYWORDS)], Tally(1, 0, 0), THUMBS),
        ([(1, THUMBS), (1, THUMBS), (-1, THUMBS)], Tally(0, 0, 1), THUMBS),
    ],
)
def test_a_turn_counts_once_and_thumbs_replace_keywords(answer, rewards, tally, source):
    turn = answer()

    for value, origin in rewards:
        record_reward(turn, value, origin)

    cell, reward = QValue.objects.get(), Reward.objects.get()
    assert (cell.tally, cell.q, reward.source) == (tally, tally.q, source)
    assert (reward.model, reward.prompt_version) == ("stub", "v1")


def test_fifty_concurrent_rewards_lose_none(transactional_db, answer):
    answers = [answer() for _ in range(50)]

    all_at_once(50, lambda number: record_reward(answers[number], -1 if number < 10 else 1, THUMBS))

    cell = QValue.objects.get()
    assert (cell.tally, cell.q) == (Tally(40, 0, 10), 0.6)


@pytest.mark.parametrize("mode", ["adaptive", "greedy"])
def test_one_student_cannot_steer_the_table_in_any_state(course, student, mode):
    set_policy(course, mode=mode)
    react(course, "pedagogical", good=8, bad=2)

    for level in [*Level] * 10:
        for strategy, value in (("technical", 1), ("pedagogical", -1)):
            answer = a_new_students_answer(course, strategy, state=replace(STATE, level=level))
            record_reward(replace(answer, student_id=student.person_id), value, THUMBS)

    assert table_of(course) == {"pedagogical": Tally(8, 0, 5), "technical": Tally(3, 0, 0)}
    assert settled(course).strategy == "pedagogical"
    assert Reward.objects.filter(student=student.person_id).count() == 60


def test_a_reaction_that_no_longer_counts_cannot_be_changed_into_one_that_does(course, student):
    answers = [replace(a_new_students_answer(course, "technical"), student_id=student.person_id) for _ in range(4)]
    for answer in answers:
        record_reward(answer, 1, THUMBS)

    record_reward(answers[0], -1, THUMBS)

    assert table_of(course) == {"technical": Tally(3, 0, 0)}


def test_a_new_course_starts_wise_unless_either_keeps_to_itself(transactional_db, course, other_course):
    set_policy(other_course, mode="adaptive")
    react(course, "pedagogical", good=2, bad=18)
    react(course, "technical", good=18, bad=2)
    assert (settled(other_course).strategy, table_of(other_course)) == ("technical", {})
    assert "0 reactions in this course and the weight of 15 from others" in settled(other_course).reason

    for private in (course, other_course):
        set_policy(private, shares_evidence=False)
        assert settled(other_course).basis == Basis.HEURISTIC
        set_policy(private, shares_evidence=True)
        assert settled(other_course).basis == Basis.POLICY

    course.delete()
    assert knowledge_for(other_course.policy, STATE).others == {}


def test_a_course_borrows_nothing_from_itself_or_another_site(transactional_db, course):
    abroad = add_course(Site.objects.create(slug="abroad", name="Abroad"), "ACC101", "Costes")
    for each in (course, abroad):
        set_policy(each, mode="adaptive")
        react(each, "technical", good=17, bad=4)

    assert knowledge_for(course.policy, STATE).others == {}


def test_choosing_and_updating_do_not_grow_with_the_history(transactional_db, course):
    set_policy(course, mode="adaptive")

    def work():
        answer = a_new_students_answer(course, "technical")
        with CaptureQueriesContext(connection) as queries:
            cells = knowledge_for(course.policy, STATE).cells
            record_reward(answer, 1, THUMBS)
        return len(queries), [len(cell.counts) for cell in cells]

    react(course, "technical", good=12)
    early = work()
    react(course, "technical", good=40, bad=40)

    assert work() == early
