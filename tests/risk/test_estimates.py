import random

import pytest

from learners.risk.contest import challenge
from learners.risk.features import facts_on, features_of
from learners.risk.history import History, Work
from learners.risk.model import ALERT_ABOVE, Example, RiskModel, default_model
from learners.risk.reasons import TOO_LITTLE_EVIDENCE, estimate
from learners.tracing.answers import Answer


def student(*scores, delay=-2, pace=1):
    """Three pieces, due on days 10, 20 and 30."""
    return History(
        [
            Work(f"{n}", f"Essay {n}", 1, 10 * n * pace, None if score is None else (10 * n + delay) * pace, score)
            for n, score in enumerate(scores, start=1)
        ]
    )


def estimate_of(history, classmates=(), day=40, length=100, model=None):
    return estimate(model or default_model(), facts_on(day, length, [history, *classmates])[0])


def test_risk_rises_with_lateness_low_scores_and_missing_work():
    students = [
        student(0.9, 0.9, 0.9),
        student(0.9, 0.9, 0.9, delay=3),
        student(0.4, 0.4, 0.4, delay=3),
        student(0.4, None, None, delay=3),
    ]

    risks = [estimate_of(each).risk for each in students]

    assert risks == sorted(set(risks))
    assert risks[1] < ALERT_ABOVE < risks[2]


def test_reasons_give_the_figures_and_the_weightiest_comes_first():
    assert estimate_of(student(0.4, None, None, delay=3), [student(0.8, 0.8, 0.8)] * 9).reasons == [
        "2 of 3 pieces of due work are missing: Essay 2, Essay 3.",
        "The average score is 40% on 1 marked piece, against 76% for the class.",
        "1 of 1 piece handed in came late, by 3 days.",
    ]
    assert estimate_of(student(0.9, 0.9, 0.9)).reasons == ["Nothing in the student's work stands out."]


def test_activity_and_mastery_are_reasons_only_for_a_model_that_uses_them():
    quiet = student(0.8, 0.8, 0.8)._replace(visits=[25], answers=[(5, Answer(("tax",), "q", 0))])
    others, own = [student(0.8, 0.8, 0.8)._replace(visits=range(40))] * 9, RiskModel({"silent": 2, "low_mastery": 1})

    assert estimate_of(quiet, others, model=own).reasons == [
        "No activity in the course for 15 days.",
        "Mastery is low in 1 of 1 concept tried.",
    ]
    assert estimate_of(quiet, others) == estimate_of(student(0.8, 0.8, 0.8), others)


def test_with_nothing_due_there_is_too_little_evidence():
    assert estimate_of(student(None, None), day=9) == (None, [TOO_LITTLE_EVIDENCE])
    assert estimate_of(History([Work("exam", "Exam", 100, None)])).risk is None


def test_marked_work_without_deadlines_is_evidence():
    assert estimate_of(History([Work(key, key, None, None, 5, 0.2) for key in "ab"])).risk > ALERT_ABOVE


def test_nothing_after_the_day_counts():
    then = History([Work("a", "a", 1, 10, 9), Work("b", "b", 1, 20)], [3], [(4, Answer(("tax",), "q", 0))])
    later = History(
        [Work("a", "a", 1, 10, 9, 0.1, marked=41), Work("b", "b", 1, 20, 41, 0.9), Work("c", "c", 50, 60, 59, 0.2)],
        [3, 41],
        [*then.answers, (41, Answer(("tax",), "q", 1))],
    )

    assert features_of(facts_on(40, 100, [later] * 12)[0]) == features_of(facts_on(40, 100, [then] * 12)[0])


def test_the_length_of_the_course_does_not_matter():
    short, long = student(0.6, None, 0.5, delay=0), student(0.6, None, 0.5, delay=0, pace=3)

    assert estimate_of(short).risk == pytest.approx(estimate_of(long, day=120, length=300).risk)


def test_an_average_student_raises_no_alert_however_early_and_one_slip_among_many_quizzes_neither():
    quizzes = [Work(f"{n}", "Quiz", None, n, None if n == 39 else n, None if n == 39 else 0.75) for n in range(10, 40)]

    assert estimate_of(student(0.75, delay=0), day=10, length=300).risk < ALERT_ABOVE
    assert estimate_of(History(quizzes)).risk < ALERT_ABOVE


def test_work_that_the_class_skips_is_not_missing_and_a_hard_test_is_allowed_for():
    skipped, low = student(0.8, None, 0.8), student(0.5, 0.5, 0.5)

    assert estimate_of(skipped, [skipped] * 11).risk < ALERT_ABOVE < estimate_of(skipped, [student(1, 1, 1)] * 11).risk
    assert estimate_of(student(None), [student(None)] * 40 + [student(1)] * 2).risk is None
    assert estimate_of(student(None), [student(None)] * 4).risk is None
    assert estimate_of(low, [low] * 11).risk < ALERT_ABOVE < estimate_of(low, [student(0.9, 0.9, 0.9)] * 11).risk


def examples(count, truth):
    chance = random.Random(0)
    rows = [{"constant": 1, "missing": chance.random(), "silent": chance.random()} for _ in range(count)]
    return [Example(str(number), row, chance.random() < truth.risk(row)) for number, row in enumerate(rows)]


def test_a_refit_is_adopted_only_if_it_does_as_well_on_held_out_students():
    default, truth = RiskModel({"constant": -2, "missing": 4}), RiskModel({"constant": -4, "missing": 3, "silent": 5})

    winner, words = challenge(default, examples(300, truth))

    assert winner.coefficients["silent"] > 3
    assert words.startswith("Adopted. On 300 held-out students")
    assert challenge(default, examples(120, default)).words.startswith("Not adopted")
    assert challenge(default, examples(99, truth)).words.startswith("Too little evidence")
    assert challenge(default, examples(300, RiskModel({"constant": -4}))).words.startswith("Too little evidence")
