from datetime import date

import pytest

from agents.moodle import Topic, from_material, read_enquiry
from agents.moodle.naming import best_match
from agents.moodle.periods import Dated, Period, days_of
from agents.teaching import Source
from domain.citations import Citation
from domain.records import Activity
from domain.vocabulary import Language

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
        ("whats due nxt week", Topic.DUE, Period.NEXT_WEEK),
        ("deadlines in january", Topic.DUE, Dated(1)),
        ("que vence antes del 5 de enero", Topic.DUE, Dated(1, 5)),
        ("anything due by March 3rd", Topic.DUE, Dated(3, 3)),
        ("what is due before january", Topic.DUE, Dated(1, 1)),
        ("when is quiz 1 may I ask", Topic.DUE, None),
        ("hw am i doing", Topic.PROGRESS, None),
        ("may I see my deadlines", Topic.DUE, None),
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
    [
        "what is due diligence",
        "can we go through exercise 2",
        "que me dijo la profe de los costos",
        "any hw tips",
        "can I redo exercise 2 with other numbers",
        "and what is overhead?",
        "thanks, see you next week",
        "did I submit " + "word " * 9000,
    ],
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
    assert days_of(Dated(1), sunday) == (date(2027, 1, 1), date(2027, 1, 31))
    assert days_of(Dated(12), sunday) == (sunday, date(2026, 12, 31))
    assert days_of(Dated(2, 31), sunday) == (sunday, date(2027, 2, 28))


def test_the_next_one_after_this_week_is_next_week():
    assert read_enquiry("y la proxima?", read_enquiry("que vence esta semana")).period == Period.NEXT_WEEK
    assert read_enquiry("y la proxima?", read_enquiry("que vence hoy")).period == Period.NEXT


def test_this_friday_is_not_the_open_activity():
    assert read_enquiry("what is due this friday", open_module=12).module is None
    assert read_enquiry("is this due friday", open_module=12).module == 12


def test_an_activity_is_cited_once():
    sources = [Source("", Citation("Moodle", "Essay", "", "https://m.example/1", "Text", 1, part)) for part in (1, 2)]

    assert len(from_material(sources, Language("en")).citations) == 1
