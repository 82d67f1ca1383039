from datetime import timedelta
from unittest.mock import Mock

from django.core.management import call_command
from django.utils import timezone

from courses.access import STAFF
from learners.models import GradedWork, LearningPath
from orchestrator.paths import prepare_path
from tests.journey.conftest import titles
from tests.support import DEMO_COURSES


def wish_after(ana, message):
    ana.reply = ana.ask(message)["reply"]
    path = ana.path()
    return path["goal"], path["minutes_available"]


def test_the_material_decides_what_is_a_goal(ana):
    assert wish_after(ana, "Make me a study plan for photosynthesis") == ("", None)
    assert "nothing on *photosynthesis*" in ana.reply
    assert titles(ana.path())[0] in ana.reply

    for message, wish in {
        "what should I study on the train?": ("", None),
        "I have twenty minutes before my bus, what should I study?": ("", 20),
        "tengo 20 minutos antes de cenar, ¿qué estudio?": ("", 20),
        "I have twenty minutes before my bus, what's worth revising on overhead?": ("overhead", 20),
        "give me a new plan for the whole course": ("", None),
    }.items():
        assert wish_after(ana, message) == wish
        assert not any(refusal in ana.reply for refusal in ("found nothing", "encontrado nada"))


def test_an_earlier_goal_is_named_until_it_is_dropped(ana):
    ana.plan(goal="budgets")
    assert wish_after(ana, "What should I study?") == ("budgets", None)
    assert all(words in ana.reply for words in ("*budgets*", "the whole course"))

    assert wish_after(ana, "what should I study apart from budgets?") == ("", None)
    assert "budget" not in str(titles(ana.path())).lower()

    for broad in ("I'm lost in this class. What do I do to catch up?", "¿qué debería estudiar para aprobar?"):
        ana.plan(goal="budgets", minutes=2)
        assert wish_after(ana, broad) == ("", None)


def test_coursework_is_a_goal_only_where_the_student_may_see_it(ana, course):
    call_command("graded", "add", course.code, str(DEMO_COURSES / "graded" / "ACC101.md"))
    ana.plan(goal="budgets")
    audience = GradedWork.objects.get().audience

    GradedWork.objects.update(audience=STAFF)
    assert wish_after(ana, "what should I study for Homework 1?") == ("budgets", None)

    GradedWork.objects.update(audience=audience)
    assert wish_after(ana, "what should I study for Homework 1?") == ("Homework 1", None)
    assert "break-even" in str(titles(ana.path())).lower()

    ana.answer("break-even point", 0, 0)
    assert "found nothing" not in ana.path()["reason"]


def test_a_time_holds_for_one_sitting_and_only_a_true_fit_is_claimed(ana):
    assert "fits into the 5 min" in ana.ask("what should I study? I have 5 minutes")["reply"]
    reply = ana.ask("what should I study? I have 0 minutes")["reply"]
    assert ("No step fits" in reply, "fits into the" in reply) == (True, False)
    assert "the 5 min you had" in ana.ask("What should I study?")["reply"]

    LearningPath.objects.update(planned_at=timezone.now() - timedelta(hours=2))
    assert wish_after(ana, "What should I study?") == ("", None)

    assert wish_after(ana, "make me a study plan, 2 hours a day for 3 days") == ("", 360)
    assert "the course has more" in ana.reply


def test_an_offer_is_explained_without_a_label(ana):
    prepare_path(ana.enrolment, Mock())
    path = ana.path()

    reply = ana.ask("why did you offer me this path?")["reply"]

    assert all(
        words in reply for words in ("coursework", "Profile", path["diagnosis"]["summary"][:20], path["reason"][-20:-1])
    )
    assert "risk" not in reply.lower()
    assert "Perfil" in ana.ask("¿por qué esta ruta?")["reply"]
    assert ana.path()["steps"] == path["steps"]


def test_a_buttons_words_do_not_switch_the_language(ana):
    step = prepare_path(ana.enrolment, Mock()).steps.first()

    assert ana.ask("exercise", aid={"step": step.pk, "kind": "exercise"})["language"] == "en"
    assert ana.ask("Hazme un plan de estudio", plan={})["language"] == "en"
