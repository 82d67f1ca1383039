from datetime import timedelta

import time_machine
from django.utils import timezone

from domain.exercises import Answer, Exercise, Kind, true_false
from domain.vocabulary import Language
from learners.models import PosedExercise


def test_a_request_finds_its_subject_or_says_that_there_is_none(ana, notes):
    assert ana.ask("quiz me")["reply"].startswith("Test yourself")
    notes.stock(notes.point, 2)
    notes.stock(notes.cost, 2)

    assert ana.ask("quiz me")["exercise"]["concept"]["name"] == "variable cost"
    first, second = ana.ask("quiz me on break-even")["exercise"], ana.ask("another")["exercise"]
    assert first["concept"] == second["concept"] == {"id": notes.point.pk, "name": "break-even point"}
    assert first["stem_html"] != second["stem_html"]
    assert PosedExercise.objects.filter(state="open").count() == 1
    assert "Responde con una letra" in ana.ask_afresh("hazme preguntas del tema 1")["reply"]
    for elsewhere in ("quiz me on unit 7", "quiz me on photosynthesis"):
        assert ana.ask_afresh(elsewhere)["reply"].startswith("I have no practice questions on that")


def test_a_check_is_offered_after_a_calm_explanation_and_does_not_nag(ana, notes, model):
    notes.stock(notes.margin, 2)
    notes.stock(notes.cost, 2)

    lesson = ana.ask("What is the contribution margin?")
    assert lesson["offer"] == {"kind": "check", "concept": {"id": notes.margin.pk, "name": "contribution margin"}}
    assert ana.ask("yes please")["exercise"]["concept"]["id"] == notes.margin.pk

    assert ana.ask_afresh("What is the contribution margin?")["offer"]
    assert ana.ask("What is a variable cost?")["offer"] is None
    assert "quick question" not in str(model.requests[-1])
    assert ana.ask_afresh("Ugh, I hate this, I'm so frustrated. What is the contribution margin?")["offer"] is None


def test_help_fades_and_questions_harden_as_mastery_rises(ana, notes):
    notes.stock(notes.cost, 8)
    notes.add(
        notes.cost, Exercise(kind=Kind.NUMERICAL, stem="Two units cost 8. And three?", answers=[Answer(value="12")])
    )
    for _ in range(2):
        exercise = ana.quiz(notes.cost)
        assert exercise["hint_html"] == ""
        ana.answer(exercise, right=False)

    helped = ana.quiz(notes.cost)
    assert "rule out" in helped["hint_html"]
    assert f"{ana.option(helped, right=True)['label']})" not in helped["hint_html"]
    exercise = helped
    while exercise["kind"] == "choice":
        result = ana.answer(exercise)["result"]
        assert result["mastery"] > result["mastery_before"]
        exercise = ana.quiz(notes.cost)

    assert exercise["hint_html"] == ""
    assert ana.progress()["variable cost"]["scaffold"] in ("socratic", "challenge")


def test_a_student_who_keeps_failing_is_sent_to_the_prerequisite_and_led_back(ana, notes):
    notes.stock(notes.point, 3)
    notes.stock(notes.margin, 3)

    offers = [ana.answer(ana.quiz(notes.point), right=False) for _ in range(3)]

    assert [turn["offer"]["kind"] for turn in offers] == ["another", "another", "prerequisite"]
    assert offers[-1]["offer"]["concept"]["id"] == notes.margin.pk
    assert "> The contribution margin is the selling price" in offers[-1]["reply"]
    assert ana.answer(ana.ask("ok")["exercise"])["offer"]["concept"]["id"] == notes.margin.pk
    assert "go back to **break-even point**" in ana.answer(ana.ask("yes")["exercise"])["reply"]
    assert ana.ask("sure")["exercise"]["concept"]["id"] == notes.point.pk


def test_a_question_comes_back_when_its_review_is_due(ana, notes):
    notes.add(notes.cost, true_false("Rent is a variable cost.", False, Language.ENGLISH))
    notes.stock(notes.cost, 3)
    learnt = ana.quiz()
    ana.answer(learnt)
    assert learnt["stem_html"] not in [ana.quiz()["stem_html"] for _ in range(4)]
    assert not ana.progress()["variable cost"]["due"]

    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert ana.progress()["variable cost"]["due"]
        assert ana.quiz()["stem_html"] == learnt["stem_html"]


def test_a_reply_that_ends_with_its_own_question_gets_the_button_and_no_second_question(ana, notes, model):
    notes.stock(notes.margin, 2)
    for message, reply in [
        ("¿Qué es el contribution margin de un producto?", "Es lo que deja cada venta. *¿Quieres un ejemplo?*"),
        ("What is the contribution margin?", "It is what each sale leaves. Shall I show an example?"),
    ]:
        model.script = lambda request, reply=reply: reply
        lesson = ana.ask_afresh(message)
        assert (lesson["reply"].count("?"), lesson["offer"]["kind"]) == (1, "check")

    assert ana.ask("yes please")["exercise"] is None


def test_asking_how_to_start_an_open_question_gets_a_hint(ana, notes):
    notes.stock(notes.cost, 1)
    ana.quiz()

    assert "rule out" in ana.ask("How do I start?")["reply"]
