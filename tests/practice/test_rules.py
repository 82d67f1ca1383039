from datetime import UTC, datetime, timedelta

import pytest

from agents.coach import Saying, asks_about_mastery, part_meant, saying_in, subject_of
from domain.exercises import Answer, choice
from domain.scaffolding import Scaffold
from learners.practice.choosing import Candidate, choose
from learners.practice.concealing import shuffled
from learners.practice.spacing import Try, review_after
from tests.practice.conftest import which

NOW = datetime(2030, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)


def days_until_review(*tries):
    return review_after(Try(NOW + day * DAY, correct, aided) for day, correct, aided in tries).interval / DAY


def test_intervals_grow_only_with_due_and_unaided_recall_and_a_mistake_starts_them_again():
    assert days_until_review((0, True, False), (1, True, False), (4, True, False)) == 6.25
    assert days_until_review((0, True, False), (0.1, True, False), (2, True, True)) == 1
    assert days_until_review((0, True, False), (1, True, False), (4, False, False)) < 0.01


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ({"mastery": 0.9}, {"mastery": 0.2}),
        ({"mastery": 0.1, "readiness": 0.3}, {"mastery": 0.2}),
        ({"lateness": 0.9}, {"lateness": 0.1}),
        ({"chance": 0.1}, {"chance": 0.7}),
        ({"questions_ago": 0, "mastery": 0}, {"mastery": 1}),
        ({}, {"review": review_after([Try(NOW - DAY, False, False)]), "questions_ago": 3}),
        ({"scaffold": Scaffold.WORKED, "demand": 1}, {"scaffold": Scaffold.WORKED, "demand": 0}),
        ({"scaffold": Scaffold.CHALLENGE, "demand": 0}, {"scaffold": Scaffold.CHALLENGE, "demand": 1}),
    ],
)
def test_the_more_useful_question_is_chosen(worse, better):
    assert choose([Candidate(**worse), Candidate(**better)], NOW) == 1


def test_options_move_between_posings_unless_their_order_matters():
    free = which("Which?", "Hire", "Sell", "Wait")
    fixed = choice("Which?", [Answer(value="Hire", credit=0), Answer(value="Sell", credit=0), Answer(value="Both")])

    assert {shuffled(free, seed).options[0].text for seed in range(20)} == {"Hire", "Sell", "Wait"}
    assert all(shuffled(fixed, seed) == fixed for seed in range(20))


@pytest.mark.parametrize(
    ("saying", "messages"),
    [
        (Saying.YES, ["Yes please!", "sí, claro", "ok"]),
        (Saying.NO, ["No, thanks", "no gracias"]),
        (Saying.ANOTHER, ["ok, next question", "give me another one", "Otra, porfa", "dame otra pregunta"]),
        (Saying.HARDER, ["a harder one", "una más difícil"]),
        (Saying.HINT, ["Can I have a hint?", "¿me das una pista?"]),
        (Saying.SKIP, ["skip this one", "sáltala"]),
        (Saying.GIVE_UP, ["I don’t know", "No sé", "ni idea", "just tell me the answer", "¿cuál es la respuesta?"]),
        (Saying.WHY, ["Why?", "¿por qué?", "can you explain that", "explícamelo"]),
        (
            None,
            [
                "lista",
                "I don't know what overhead is",
                "help me with my essay",
                "why is rent fixed?",
                "yes " * 5000,
                "",
            ],
        ),
    ],
)
def test_a_saying_is_the_whole_message(saying, messages):
    assert [saying_in(message) for message in messages] == [saying] * len(messages)


def test_subjects_and_parts_are_read_in_both_languages():
    assert subject_of("Hazme preguntas sobre el punto de equilibrio") == ("punto de equilibrio", True)
    assert subject_of("quiz me on what I got wrong last time") == ("", False)
    assert [asks_about_mastery(text) for text in ("¿Qué domino?", "How well do I know loops?", "What is mastery?")] == [
        "",
        "loops",
        None,
    ]
    assert [part_meant(text) for text in ("¿Qué significa la opción B?", "Explain the question", "Hi")] == [
        "b",
        "",
        None,
    ]
