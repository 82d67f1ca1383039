from dataclasses import replace
from uuid import uuid4

import pytest

from domain.vocabulary import Intent, Level, Sentiment
from rl.models import QValue, Reward
from rl.policy import State, Tally
from rl.table import RatedAnswer, record_reward, tallies_for
from tests.support import all_at_once

STATE = State(Intent.CONCEPTUAL, Level.BASIC, Sentiment.NEUTRAL)
KEYWORDS, THUMBS = Reward.Source.KEYWORDS, Reward.Source.THUMBS


@pytest.fixture
def answer(student):
    return lambda: RatedAnswer(uuid4(), student.course_id, student.person_id, STATE, "pedagogical", "stub", "v1")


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


def test_courses_and_states_learn_apart(answer, course, other_course):
    record_reward(answer(), 1, THUMBS)

    assert tallies_for(course.pk, STATE) == {"pedagogical": Tally(1, 0, 0)}
    assert tallies_for(other_course.pk, STATE) == {}
    assert tallies_for(course.pk, replace(STATE, level=Level.ADVANCED)) == {}


def test_fifty_concurrent_rewards_lose_none(transactional_db, answer):
    all_at_once(50, lambda number: record_reward(answer(), -1 if number < 10 else 1, THUMBS))

    cell = QValue.objects.get()
    assert (cell.tally, cell.q) == (Tally(40, 0, 10), 0.6)
