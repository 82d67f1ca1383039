import random
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from courses.roster import enrol
from learners.mastery import (
    Observation,
    Source,
    chances,
    engagement_of,
    evidence_recorded,
    record_evidence,
    remap_item,
    standings,
    withdraw_evidence,
)
from learners.mastery.refitting import courses_to_refit, refit
from learners.mastery.replaying import rebuild
from learners.models import Evidence, Mastery
from orchestrator.jobs.running import run_job
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job
from tests.support import all_at_once


def answer(who, key, concept_ids, score, *, days_ago=0, item="q", source=Source.PRACTICE, aided=False):
    at = timezone.now() - timedelta(days=days_ago)
    return record_evidence(who, Observation(source, str(key), item, concept_ids, score, at, aided))


def test_evidence_counts_once_and_a_regrade_replaces_it(student, classmate, concepts):
    heard = []

    def hear(observation, **_):
        heard.append(observation.key)

    evidence_recorded.connect(hear)

    assert [answer(student, 1, concepts[:1], 1), answer(student, 1, concepts[:1], 1)] == [True, False]
    assert standings(student.pk)[concepts[0]].probability == pytest.approx(0.4375)
    assert answer(student, 1, concepts[1:2], 0) is False
    assert {pk: (each.answers, each.failures_in_a_row) for pk, each in standings(student.pk).items()} == {
        concepts[1]: (1, 1)
    }
    assert (heard, standings(classmate.pk), standings(student.pk, [])) == (["1"], {}, {})


def test_three_answers_establish_mastery_and_aided_ones_count_for_less(student, classmate, concepts):
    established = []
    for key in range(3):
        answer(student, key, concepts[:1], 1)
        answer(classmate, key, concepts[:1], 1, aided=True)
        established.append(standings(student.pk)[concepts[0]].is_established)

    alone, aided = standings(student.pk)[concepts[0]], standings(classmate.pk)[concepts[0]]
    assert (established, aided.is_established) == ([False, False, True], False)
    assert alone.probability > 0.9 > 0.7 > aided.probability


def test_another_courses_concept_and_an_impossible_score_are_not_counted(outsider, concepts):
    answer(outsider, 1, concepts, 1)

    assert standings(outsider.pk) == {}
    with pytest.raises(ValueError, match="from 0 to 1"):
        answer(outsider, 2, [], float("nan"))


def test_incremental_mastery_equals_rebuilt_mastery_after_any_changes(course, student, concepts):
    chance = random.Random(0)
    for step in range(80):
        some, item, roll = chance.sample(concepts, chance.randrange(3)), chance.choice("abc"), chance.random()
        if roll < 0.08:
            remap_item(course, item, some)
        elif roll < 0.16:
            withdraw_evidence(course.enrolments.all(), Source.PRACTICE, [str(chance.randrange(step + 1))])
        elif roll < 0.22:
            refit(course)
        else:
            key, lateness = chance.choice([step, step, step // 2]), chance.choice([0, 0, step])
            answer(student, key, some, chance.choice([0, 0.5, 1]), days_ago=lateness, item=item, aided=roll > 0.8)
        incremental = standings(student.pk)
        rebuild(course)
        assert standings(student.pk) == incremental
    assert len(incremental) == 3


def test_late_evidence_takes_its_place_in_time(student, classmate, concepts):
    for who, ages in ((student, (2, 1, 0)), (classmate, (0, 2, 1))):
        for age in ages:
            answer(who, age, concepts[:1], float(age > 0), days_ago=age)

    in_order, late = (standings(who.pk)[concepts[0]] for who in (student, classmate))
    assert (late.probability, late.failures_in_a_row) == (in_order.probability, 1)


def test_a_remap_moves_mastery_and_a_withdrawal_takes_only_its_own(course, student, classmate, concepts):
    for who in (student, classmate):
        answer(who, 1, [], 1, source=Source.QUIZ, item="quiz")
        answer(who, 1, concepts[:1], 1)

    remap_item(course, "quiz", concepts[1:2])
    withdraw_evidence(course.enrolments.filter(pk=student.pk), Source.QUIZ)

    assert (set(standings(student.pk)), set(standings(classmate.pk))) == (set(concepts[:1]), set(concepts[:2]))


def test_answers_at_the_same_moment_lose_nothing(transactional_db, student, concepts):
    were_new = all_at_once(8, lambda number: answer(student, number // 2, concepts[:1], 1))

    assert (sum(were_new), standings(student.pk)[concepts[0]].answers) == (4, 4)


def test_a_daily_job_fits_only_courses_with_new_evidence(transactional_db, course, other_course, teacher, concepts):
    def run_due():
        schedule_due_jobs()
        jobs = list(Job.objects.filter(kind=Job.Kind.TRACING, finished_at=None).values_list("pk", flat=True))
        for job in jobs:
            run_job(job)
        return list(Job.objects.filter(pk__in=jobs).values_list("result", flat=True))

    answer(teacher, 1, concepts[:1], 1)
    assert run_due() == []
    students = [enrol(f"student{number}", course) for number in range(12)]
    for who in students:
        for item, score in (("easy", 1), ("hard", 0)):
            answer(who, item, concepts[:1], score, item=item)

    with time_machine.travel(timedelta(hours=1)) as clock:
        assert run_due() == ["Answers: 24, students: 12, concepts: 1"]
        easy, hard = chances(enrol("new", course), [(concepts[0], "easy"), (concepts[0], "hard")])
        assert easy > 0.6 > 0.4 > hard
        assert not courses_to_refit()
        answer(students[0], "more", concepts[:1], 1)
        assert run_due() == []
        clock.shift(timedelta(days=2))
        assert run_due() == ["Answers: 25, students: 12, concepts: 1"]
        withdraw_evidence(course.enrolments.all(), Source.PRACTICE)
        clock.shift(timedelta(days=2))
        assert run_due() == ["Answers: 0, students: 0, concepts: 0"]
        assert not courses_to_refit()


def test_before_any_fit_a_better_student_has_better_chances(student, classmate, concepts):
    for key in range(4):
        answer(student, key, concepts[:1], 1)
        answer(classmate, key, concepts[:1], 0)

    strong, weak = (chances(who, [(concepts[0], "x"), (concepts[1], "y"), (None, "z")]) for who in (student, classmate))

    assert all(one > other for one, other in zip(strong, weak, strict=True))
    assert strong[0] > strong[1]
    assert chances(student, []) == []


def test_the_command_restores_mastery_and_a_person_takes_theirs_with_them(student, concepts):
    answer(student, 1, concepts[:2], 1)
    before = standings(student.pk)
    Mastery.objects.update(probability=0)

    call_command("mastery", "rebuild", "acc101", stdout=(output := StringIO()))

    assert (standings(student.pk), output.getvalue()) == (before, "Mastery rebuilt. People: 1, concepts: 2\n")
    student.person.delete()
    assert not Evidence.objects.exists()
    assert not Mastery.objects.exists()


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [
        ([], None),
        ([0, 1, 2, 9], None),
        ([8, 10, 15, 17], 0),
        ([1, 8, 10, 15, 17], 0.5),
        ([0, 1, 2, 8, 10, 15, 17], 1),
        ([50, 51, 52], None),
    ],
)
def test_engagement_compares_this_week_with_the_students_own_earlier_ones(student, days_ago, expected):
    for age in days_ago:
        answer(student, age, [], 1, days_ago=age)

    assert engagement_of(student.pk) == expected
