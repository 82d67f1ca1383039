import pytest

from agents.guide import read_request


@pytest.mark.parametrize(
    ("message", "minutes"),
    [
        ("what should I study for the midterm? I have half an hour", 30),
        ("tengo 45 min, ¿qué repaso de bucles?", 45),
        ("2h", 120),
        ("1h30", 90),
        ("1,5 horas", 90),
        ("an hour and a half", 90),
        ("tengo hora y media", 90),
        ("two and a half hours", 150),
        ("2 hours 15 minutes", 135),
        ("UN CUARTO DE HORA", 15),
        ("cuarenta y cinco minutos", 45),
        ("20-30 min", 20),
        ("I studied for 3 hours and have 10 mins left", 10),
        ("exam in 2 hours, what do I revise?", 120),
        ("my exam is in 3 days, on the 12th", None),
        ("el examen es en 48 horas", None),
        ("I have a 2 hour exam on Friday", None),
        ("el examen dura 90 minutos y es a las 10 h", None),
        ("A machine runs for 3 hours on each batch, and the plant plans twelve batches a week. " * 2, None),
        ("I have 0 minutes", None),
        ("1 " * 10_000, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_time_available_is_told_from_other_times(message, minutes):
    assert read_request(message).minutes == minutes


@pytest.mark.parametrize(
    ("message", "goal"),
    [
        ("what should I study for the midterm on Friday? I have half an hour", ""),
        ("tengo 45 min, ¿qué repaso de bucles?", "bucles"),
        ("make me a 30-minute study plan for the time value of money", "time value of money"),
        ("I want to learn overhead rates and job-order costing in an hour", "overhead rates and job-order costing"),
        ("ayúdame a repasar el tema 2", "tema 2"),
        ("I finished unit 2, now what?", ""),
        ("what should i learn after loops", ""),
        ("Gracias. ¿Qué estudio después?", ""),
    ],
)
def test_the_goal_is_what_they_want_to_study(message, goal):
    request = read_request(message)

    assert (request.goal, request.other_subjects) == (goal, ())
