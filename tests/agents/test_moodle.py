from datetime import date

import pytest

from agents.moodle import Topic, read_enquiry
from agents.moodle.naming import best_match
from agents.moodle.periods import Period, days_of
from domain.records import Activity

ACTIVITIES = [
    Activity(name, "", module, kind)
    for module, (name, kind) in enumerate(
        [
            ("Essay 1: classify the costs", "assign"),
            ("Essay 2: overheads", "assign"),
            ("Práctica 02: bucles", "assign"),
            ("Cost concepts", "quiz"),
            ("Midterm test", "quiz"),
            ("Final exam", "assign"),
        ],
        start=1,
    )
]


@pytest.mark.parametrize(
    ("message", "topic", "period"),
    [
        ("q tareas tengo pendientes", Topic.DUE, None),
        ("wats due tmrw", Topic.DUE, Period.TOMORROW),
        ("any dedlines?", Topic.DUE, None),
        ("QUE VENCE LA SEMANA QUE VIENE", Topic.DUE, Period.NEXT_WEEK),
        ("tengo algo atrasado?", Topic.DUE, Period.OVERDUE),
        ("what's due in my courses", Topic.DUE, None),
        ("did I hand in exercise 2", Topic.SUBMITTED, None),
        ("ya entregué el ensayo?", Topic.SUBMITTED, None),
        ("mis calificasiones", Topic.GRADES, None),
        ("when will I get my grade", Topic.GRADES, None),
        ("where can I see my feedback", Topic.GRADES, None),
        ("en que materias estoy inscrita", Topic.COURSES, None),
        ("¿cómo voy?", Topic.PROGRESS, None),
        ("What is the passing grade?", Topic.ABOUT, None),
        ("How do I submit my assignment?", Topic.ABOUT, None),
        ("¿Qué entra en el parcial?", Topic.ABOUT, None),
    ],
)
def test_it_reads_what_is_asked(message, topic, period):
    enquiry = read_enquiry(message)

    assert (enquiry.topics, enquiry.period) == ((topic,), period)


@pytest.mark.parametrize(
    "message",
    ["what is due diligence", "and what is overhead?", "thanks, see you next week", "did I submit " + "word " * 9000],
    ids=lambda message: message[:30],
)
def test_it_does_not_claim_other_messages(message):
    assert not read_enquiry(message, earlier=read_enquiry("what is due?")).firm


@pytest.mark.parametrize(
    ("message", "modules"),
    [
        ("when is the essay due", [1, 2]),
        ("cuando vence el segundo ensayo", [2]),
        ("when is essay2 due", [2]),
        ("when is essay 3 due", []),
        ("did I hand in exercise 2", [3]),
        ("nota del examen parcial", [5]),
        ("my grade in the midtrem", [5]),
        ("when is the final", [6]),
        ("when is the quiz", [4, 5]),
        ("what is due in Cost Accounting", []),
    ],
)
def test_it_finds_the_activities_meant(message, modules):
    match = best_match(read_enquiry(message), ACTIVITIES, "Cost Accounting")

    assert [activity.module for activity in match.items] == modules


def test_weeks_run_from_monday_and_across_the_year():
    sunday = date(2026, 12, 27)

    assert days_of(Period.THIS_WEEK, sunday) == (sunday, sunday)
    assert days_of(Period.NEXT_WEEK, sunday) == (date(2026, 12, 28), date(2027, 1, 3))
    assert days_of(Period.NEXT_MONTH, sunday) == (date(2027, 1, 1), date(2027, 1, 31))
    assert days_of(Period.FRIDAY, sunday) == (sunday, date(2027, 1, 1))
