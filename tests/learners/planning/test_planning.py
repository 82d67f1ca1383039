from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from domain.paths import MOST_STEPS, Constraints, Grasp, Why
from learners.paths.planning import FaultKind, InvalidPlan, faults_of, plan_by_rule, repair, steps_for
from orchestrator.path_evaluation.metrics import measure
from tests.learners.planning.support import candidate, concept, drawn, groundwork, keys

CHAIN = concept(1), concept(2, 1, grasp=Grasp.MASTERED), concept(3, 2)


def planned(*candidates, **more):
    return keys(plan_by_rule(groundwork(*candidates, **more)).steps)


def test_two_short_resources_beat_the_single_best_one():
    assert (
        planned(candidate("a", gain=1, minutes=10), candidate("b", (), 1, 0.8), candidate("c", (), 2, 0.8), minutes=10)
        == "bc"
    )


def test_the_search_finds_the_best_of_all_sets_that_fit():
    random = Random(1)
    for _ in range(20):
        offered = [
            candidate(chr(97 + n), (), n, random.uniform(0.5, 1), random.randint(2, 9), passages=1) for n in range(8)
        ]
        sets = (each for size in range(1, 9) for each in combinations(offered, size))
        fitting = [each for each in sets if sum(one.resource.minutes for one in each) <= 20]

        steps = plan_by_rule(groundwork(*offered, minutes=20)).steps

        assert sum(step.candidate.gain for step in steps) >= 0.95 * max(
            sum(one.gain for one in each) for each in fitting
        )


def test_a_weak_prerequisite_comes_first_even_through_a_mastered_concept_and_with_little_gain():
    assert planned(candidate("b", (3,), 2, essential=True), candidate("a", (1,), 0, 0.001), concepts=CHAIN) == "ab"


@pytest.mark.parametrize(("why", "expected"), [(Why.WEAK, "a"), (Why.GOAL, "b")])
def test_time_for_one_step_goes_to_the_weak_prerequisite_unless_there_is_a_goal(why, expected):
    offered = candidate("b", (3,), 2, essential=True, why=why), candidate("a", (1,), 0, 0.1)

    assert planned(*offered, concepts=CHAIN, minutes=5) == expected


def test_the_essential_resource_stays_though_it_spoils_the_load_and_the_climb():
    others = [candidate(chr(98 + n), (), n) for n in range(12)]

    assert "a" in planned(candidate("a", (), 3, 0.01, 1, essential=True), *others, usual=5)


@pytest.mark.parametrize(("others", "expected"), [(0, "ab"), (18, "a")])
def test_two_resources_that_need_each_other_share_a_path_only_if_there_is_little_else(others, expected):
    pair = candidate("a", (1, 3), in_passing=frozenset({2})), candidate("b", (2,), 1)
    rest = [candidate(chr(99 + n), gain=0) for n in range(others)]

    assert planned(*pair, *rest, concepts=[concept(1), concept(2, 1), concept(3, 2)]) == expected


def test_the_essential_resource_stays_when_its_prerequisites_need_each_other():
    concepts = concept(1), concept(2, 1), concept(3, 2)
    offered = candidate("a", (2,)), candidate("b", (1,), 1), candidate("c", (3,), 2, essential=True)

    assert planned(*offered, concepts=concepts) == "ac"


def test_of_two_equal_resources_the_one_that_suits_the_student_is_taken():
    offered = candidate("a", (1,), minutes=3), candidate("b", (1,), minutes=12)

    assert [planned(*offered, usual=usual) for usual in (3, 12)] == ["a", "b"]


def test_a_long_resource_is_split_at_a_heading_and_loses_no_passage():
    steps = steps_for("a", groundwork(candidate("a", minutes=20, passages=20, breaks=(9,)), usual=8))

    assert [(step.passage_ids, step.minutes, step.part, step.parts) for step in steps] == [
        (tuple(range(9)), 9, 1, 2),
        (tuple(range(9, 20)), 11, 2, 2),
    ]


@pytest.mark.parametrize(("passages", "minutes"), [(12, 5), (1, 30)])
def test_five_minutes_still_give_one_step(passages, minutes):
    [step] = plan_by_rule(groundwork(candidate("a", minutes=30, passages=passages), minutes=5)).steps

    assert (step.minutes, step.part) == (minutes, 1)


@pytest.mark.parametrize("order", ["aa", "az"])
def test_a_repeated_or_invented_resource_is_refused(order):
    with pytest.raises(InvalidPlan):
        steps_for(order, groundwork(candidate("a")))


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("ab", []),
        ("", [(FaultKind.LENGTH, None)]),
        ("b", [(FaultKind.PREREQUISITES, 1)]),
        ("ba", [(FaultKind.PREREQUISITES, 1), (FaultKind.DIFFICULTY, 2)]),
        ("c", [(FaultKind.LENGTH, None), (FaultKind.TIME, None)]),
    ],
)
def test_each_fault_is_named_with_its_step(order, expected):
    offered = candidate("a", (1,)), candidate("b", (3,), 2), candidate("c", minutes=90, passages=90)
    given = groundwork(*offered, concepts=CHAIN, usual=5, minutes=60)

    assert [(fault.kind, fault.step) for fault in faults_of(steps_for(order, given), given)] == expected


def test_an_unsplit_resource_is_a_fault_only_under_the_load_rule():
    given, off = groundwork(candidate("a", minutes=30), usual=5), Constraints(load=False)
    steps = steps_for("a", given, off)

    assert ([fault.kind for fault in faults_of(steps, given)], faults_of(steps, given, off)) == ([FaultKind.LOAD], [])


def test_a_repair_keeps_the_choice_and_its_reasons_and_adds_only_what_is_missing():
    offered = candidate("a", (1,)), candidate("b", (3,), 2), candidate("c", (), 1, 0.01), candidate("d", (), 3, 9)
    given = groundwork(*offered, concepts=CHAIN)

    mended = repair([replace(step, reason="why") for step in steps_for("bc", given)], given)

    assert (keys(mended), [step.reason for step in mended]) == ("acb", ["", "why", "why"])


@pytest.mark.parametrize(("load", "proximal"), [(True, True), (True, False), (False, True), (False, False)])
def test_every_plan_and_every_repair_keeps_the_rules(load, proximal):
    constraints = Constraints(load, proximal)
    for seed in range(80):
        given = drawn(seed)
        offered = [each.resource.key for each in given.candidates]
        shuffled = steps_for(Random(seed).sample(offered, seed % (len(offered) + 1)), given, Constraints(load=False))

        for steps in (plan_by_rule(given, constraints).steps, repair(shuffled, given, constraints)):
            assert 1 <= len(steps) <= MOST_STEPS, seed
            assert faults_of(steps, given, constraints) == [], seed
            assert not proximal or measure(steps, given.learner, 1).violations == 0, seed
