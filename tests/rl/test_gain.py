from random import Random

import pytest

from rl.cells import Source
from rl.gain import Reaction, TooLittleData, estimate_gain
from rl.guard import credible_loss


def logged(count, chance, heuristic_helps, other_helps, seed=0, students=None, source=Source.THUMBS):
    random, reactions = Random(seed), []
    for number in range(count):
        got_heuristic = random.random() < chance
        helped = random.random() < (heuristic_helps if got_heuristic else other_helps)
        reactions.append(Reaction(number % (students or count), source, 1 if helped else -1, got_heuristic, chance))
    return reactions


@pytest.mark.parametrize(("chance", "students"), [(0.03, None), (0.5, None), (0.2, 25)])
def test_the_interval_covers_the_true_gain(chance, students):
    truth = 100 * (1 - chance) * 0.2

    intervals = [estimate_gain(logged(900, chance, 0.4, 0.6, seed, students)).interval for seed in range(100)]

    assert sum(low <= truth <= high for low, high in intervals) >= 90


def test_sources_with_different_means_make_no_gain():
    kind = logged(2000, 0.1, 0.9, 0.9, source=Source.THUMBS)
    harsh = logged(2000, 0.9, 0.2, 0.2, source=Source.KEYWORDS)

    assert abs(estimate_gain(kind + harsh).estimate) < 2


@pytest.mark.parametrize(
    ("reactions", "lack"),
    [
        ([], "100 comparable reactions, and has 0"),
        (logged(500, 0.5, 0.4, 0.6, students=3), "10 students who reacted, and has 3"),
        (logged(120, 0.001, 0.4, 0.6), "heuristic's strategy, and has 0"),
        (logged(120, 1, 0.4, 0.6), "another strategy, and has 0"),
    ],
    ids=["nothing", "few students", "no control", "no trial"],
)
def test_too_little_data_is_named(reactions, lack):
    with pytest.raises(TooLittleData, match=lack):
        estimate_gain(reactions)


def test_the_guard_sees_a_recent_loss_behind_a_good_past():
    assert credible_loss(logged(250, 0.3, 0.7, 0.2) + logged(5000, 0.3, 0.3, 0.8))


def test_the_guard_does_not_fire_by_chance():
    assert not any(credible_loss(logged(1000, 0.03, 0.5, 0.5, seed)) for seed in range(50))


def test_one_student_cannot_fire_the_guard():
    assert not credible_loss(logged(500, 0.5, 1, 0, students=1) + logged(400, 0.5, 0.5, 0.5))
