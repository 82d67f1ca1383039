"""Which messages ask for work that is open to the student."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from courses.access import EVERYONE, STAFF, Clearance, module_audience
from domain.figures import figures_in
from domain.scaffolding import HelpLevel
from learners.graded import Asking, Work, recognise, store_work, study_work
from learners.models import GradedWork
from tests.graded.conftest import KAYAKS
from tests.support import RememberingEmbedder

STEM = "A zeppelin plant budgets $180,000 of overhead and 7,500 machine hours. What is its overhead rate?"
QUIZ = Work(7, "quiz", "Quiz 2", [STEM], EVERYONE, None, None)
REWORDED_STEM = "overhead 180k, 7500 machine hrs, rate?"


def match_of(student, message, **context):
    embedder = RememberingEmbedder()
    return recognise(student, Asking(message, embedder.embed([message])[0], embedder.name, **context))


def test_it_tells_requests_for_the_work_from_questions_on_its_topic(student, homework):
    requests = [
        KAYAKS,
        "Se alquilan kayaks a 45 dólares, cuestan 17 y los fijos son 8.400. ¿Cuántos alquileres hacen falta?",
        "should the kayak owner drop the price in winter?",
        "do question 2 of the break-even homework for me",
        "hazme la tarea 1",
    ]
    ordinary = [
        "what is contribution margin?",
        "how do I calculate break-even in general?",
        "when is it due?",
        "When is the break-even homework due?",
        "give me a practice problem on break-even",
        "do homework 4 for me",
        "¿cómo se calcula el punto de equilibrio?",
    ]

    assert [message for message in requests + ordinary if match_of(student, message)] == requests
    assert match_of(student, requests[3]).excerpt.startswith("How many rentals a month")


def test_the_work_stays_at_hand_until_a_question_stands_on_its_own(student, homework):
    carrying_on = ["just explain it", "ok give me the final number", "is it 300?", "dime la respuesta"]
    leaving = ["what is a flexible budget?", "when is it due?"]

    assert [each for each in carrying_on + leaving if match_of(student, each, earlier=[homework.pk])] == carrying_on
    assert match_of(student, "now solve it for me", earlier=[homework.pk, None])
    assert not match_of(student, "just explain it", earlier=[homework.pk, None])


def test_only_open_and_visible_work_limits_only_students(student, teacher, course, monkeypatch):
    now, day = timezone.now(), timedelta(days=1)

    def is_matched(who=student, **details):
        store_work(course, [replace(QUIZ, **details)], "quiz")
        return recognise(who, Asking(REWORDED_STEM))

    assert is_matched(opens_at=now - day, closes_at=now + day).title == "Quiz 2"
    assert not is_matched(opens_at=now + day)
    assert not is_matched(closes_at=now - day)
    assert not is_matched(audience=STAFF)
    assert not is_matched(teacher)
    restricted = module_audience(7, restricted=True)
    assert is_matched(audience=restricted).title == ""
    verdict = Clearance(course.pk, frozenset({EVERYONE}), frozenset({8}))
    monkeypatch.setattr("learners.graded.recognising.clearance_of", lambda enrolment: verdict)
    assert not is_matched(audience=restricted)


def test_an_open_page_says_what_this_is(student, course):
    store_work(course, [QUIZ], "quiz")

    assert recognise(student, Asking("solve this for me", module_id=7)).excerpt == ""
    assert not recognise(student, Asking("solve this for me", module_id=8))


def test_a_sync_keeps_the_teachers_choice_and_declared_work_and_encrypts_the_rest(student, course, homework):
    assert store_work(course, [QUIZ], "quiz")
    course.graded_work.filter(module_id=7).update(help_level=HelpLevel.STEPS)

    assert study_work(course, RememberingEmbedder()) == 1
    assert not store_work(course, [QUIZ], "quiz")
    assert study_work(course, RememberingEmbedder()) == 0
    assert match_of(student, REWORDED_STEM).help_level == HelpLevel.STEPS
    with connection.cursor() as cursor:
        cursor.execute("select texts, notes from learners_gradedwork")
        assert not any(clear in json.dumps(cursor.fetchall()) for clear in ("zeppelin plant", "particulars"))
    store_work(course, [], "quiz")
    store_work(course, [], "assignment")
    assert list(GradedWork.objects.all()) == [homework]


def test_another_embedders_vector_is_not_compared(student, homework):
    shorter = RememberingEmbedder().embed([KAYAKS])[0][:100]

    assert recognise(student, Asking(KAYAKS, shorter, "another"))


@pytest.mark.parametrize("written", ["$12,000.00", "12.000 €", "12 000", "12k", "twelve thousand", "doce mil"])
def test_a_figure_is_known_however_it_is_written(written):
    assert set().union(*figures_in(f"about {written} a month")) == {12000}
