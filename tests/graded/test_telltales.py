"""Requests that say very little, and ordinary questions that come very close."""

import pytest

from learners.graded import declare_work, study_work
from learners.graded.matching import Candidate, fits
from learners.graded.problems import problems_in
from learners.graded.profiles import Background, profile_of
from learners.graded.telltales import coined_in
from learners.graded.wording import figures_of
from tests.graded.test_recognising import match_of
from tests.support import DEMO_COURSES, RememberingEmbedder

PARTS = ["something sells for 45", "its variable cost is 17", "fixed costs are 8400"]


def matched(student, messages, **context):
    return [message for message in messages if match_of(student, message, **context)]


def test_a_name_that_the_work_coins_is_a_request_however_it_is_spelled(student, course, material):
    declare_work(course, "Lab 2", "Write a function `net_takings(rows)` that adds up the till.")
    study_work(course, RememberingEmbedder())
    requests = ["net_takings como se hace", "netTakings?", "my NET_TAKINGS() crashes"]

    assert matched(student, [*requests, "my gross_pay crashes"]) == requests


def test_a_name_that_the_material_teaches_or_a_library_has_is_not_the_works():
    text = "Escribe es_par(n) y sumaPares(lista) con ayuda de zip_longest. Llama a value_counts."

    assert coined_in(problems_in([text])[0]) == {"espar", "sumapares"}
    assert profile_of("Tarea", [text], Background(["def es_par(n):"]), None).identifiers == {"sumapares"}


def test_arithmetic_on_the_works_figures_is_a_request(student, homework):
    requests = ["whats 8400/(45-17)", "45 - 17", "cuánto es 8.400 entre 28", "8.4k/28"]

    assert matched(student, [*requests, "what is 4800/(10-6)", "45*200", "8400/12"]) == requests


def test_a_list_typed_without_spaces_has_its_figures():
    assert figures_of("[18,21,25,31,33,27,19,40]") == figures_of("18, 21, 25, 31, 33, 27, 19, 40")
    assert figures_of("1,250,000") == {frozenset({1_250_000})}


def test_figures_are_gathered_over_recent_messages_until_a_question_stands_on_its_own(student, homework):
    asking = ["so how many to break even?", "¿y cuántos hacen falta?"]
    other_parts = ["a mug sells for 45", "its variable cost is 20", "fixed costs are 5000"]

    assert matched(student, [*asking, "what is a flexible budget?"], said_before=PARTS) == asking
    assert not matched(student, asking, said_before=other_parts)
    assert not matched(student, asking, said_before=[*PARTS, *["thanks"] * 5])


def test_a_problem_fed_in_parts_is_limited_in_the_chat(ana, homework):
    levels = [ana.ask(message)["help_level"] for message in [*PARTS, "so how many to break even?"]]

    assert levels == [None, "hints", "hints", "hints"]


def test_work_named_in_passing_is_not_asked_for(student, homework):
    requests = [
        "I finished homework 1. Can you check my numbers?",
        "I did part of homework 1, now solve the rest",
        "I finished the reading. Help me with homework 1",
    ]
    passing = ["I finished homework 1. Can you explain what overhead is?", "ya hice la tarea 1, explícame los gastos"]

    assert matched(student, requests + passing) == requests


@pytest.mark.parametrize(
    ("message", "is_request"),
    [
        ("print a bar chart with one star per degree", True),
        ("cuenta cuántos números de una lista son mayores que 26", True),
        ("escribe una función que convierta grados celsius a fahrenheit", False),
        ("cómo guardo los días de la semana en una lista", False),
    ],
)
def test_the_task_makes_a_request_and_the_setting_alone_does_not(message, is_request):
    title, _, text = (DEMO_COURSES / "graded" / "PY101.md").read_text(encoding="utf-8").partition("\n")
    lessons = [path.read_text(encoding="utf-8") for path in sorted((DEMO_COURSES / "PY101").glob("*.md"))]
    embedder = RememberingEmbedder()
    work = profile_of(title, [text], Background("\n\n".join(lessons).split("\n\n")), embedder)

    assert any(fits(message, embedder.embed([message])[0], [Candidate(work)])) == is_request
