import pytest

from agents.guide import Role, asks_why, read_request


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
        ("I have 0 minutes", 0),
        ("2 hours a day for 3 days", 360),
        ("me quedan tres días, y tengo media hora al día", 90),
        ("20 min daily for a week", 140),
        ("2 horas por semana durante 3 semanas", 360),
        ("I have an hour a day", 60),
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
    assert ", ".join(each.words for each in read_request(message).subjects if each.role is not Role.BEHIND) == goal


@pytest.mark.parametrize(
    ("message", "words", "role"),
    [
        ("I want to learn photosynthesis", "photosynthesis", Role.STATED),
        ("hazme un plan para aprender Java", "Java", Role.STATED),
        ("what should I study for Homework 1?", "Homework 1", Role.STATED),
        ("what should I study on the train?", "train", Role.FRAMED),
        ("tengo 20 minutos antes de cenar, ¿qué estudio?", "cenar", Role.MENTIONED),
        ("¿qué estudio? ya me sé las variables", "variables", Role.BEHIND),
        ("las variables ya me las sé, ¿qué estudio?", "variables", Role.BEHIND),
        ("what should I study apart from budgets?", "budgets", Role.BEHIND),
        ("I know variables, lists and loops. What next?", "lists and loops", Role.BEHIND),
        ("I don't want to study budgets", "budgets", Role.BEHIND),
        ("I don't understand budgets, what should I read?", "budgets", Role.FRAMED),
        ("no me sé los bucles, ¿qué estudio?", "bucles", Role.MENTIONED),
        ("I've done budgets, what should I study now?", "budgets", Role.BEHIND),
        ("se me dan bien las variables pero no los bucles", "bucles", Role.MENTIONED),
        ("no entiendo el bucle while, ¿por dónde empiezo?", "bucle while", Role.MENTIONED),
        ("I know overhead but I want to learn budgets", "budgets", Role.STATED),
    ],
)
def test_the_sentence_says_what_part_a_subject_plays(message, words, role):
    assert {each.words: each.role for each in read_request(message).subjects}[words] is role


def test_a_question_about_their_path_is_told_from_one_about_the_material():
    theirs = ["why did you offer me this path?", "why this path?", "¿por qué esta ruta?", "¿Por qué me das este plan?"]
    others = ["why is this path critical?", "why is a budget a plan?", "¿por qué falla esta ruta de archivo?"]

    assert list(filter(asks_why, theirs + others)) == theirs
