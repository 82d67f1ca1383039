"""A teacher's chat as a student."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from courses.access import clearance_of, student_clearance
from courses.models import AccessToken, Blackout, Enrolment, ModelPrice
from courses.spending import spent_this_month
from learners.mastery import Observation, Source, record_evidence
from learners.profile.switches import may_run_trials
from orchestrator.models import Run, Turn
from tests.console.staff import signed_in
from tests.graded.conftest import KAYAKS, homework
from tests.rl.tables import set_policy
from tests.support import Chat

__all__ = ["homework"]

QUESTION = "What is the break-even point?"


def page_of(course):
    return f"/admin/course/{course.pk}/preview/"


def start(client, course, level="basic"):
    page = client.post(page_of(course), {"level": level}, follow=True)
    chat = Chat.__new__(Chat)
    chat.token, chat.conversation = page.context["token"], None
    assert f'src="/chat#token={chat.token}"' in page.text
    return chat


def every_row():
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def test_a_preview_is_taught_at_its_level_and_links_to_its_runs(ana, model, teacher, course):
    client = signed_in(teacher)
    for level, scaffold in (("basic", "worked"), ("intermediate", "hints"), ("advanced", "challenge")):
        chat = start(client, course, level)
        chat.ask(QUESTION)
        assert Turn.objects.values_list("level", "scaffold").get() == (level, scaffold)  # the earlier one is gone

    listed = client.get(f"{page_of(course)}turns/").text
    assert QUESTION in listed
    assert f"/{Run.objects.get().pk}/" in listed
    assert chat.http.get("/api/v1/me").json()["notice"]["acknowledged"]
    assert AccessToken.objects.get(enrolment__previewer=teacher.person).expires_at <= timezone.now() + timedelta(
        hours=1
    )


def test_a_preview_gets_a_students_material_and_limits(ana, homework, teacher, course, client):
    chat = start(signed_in(teacher), course)

    assert clearance_of(Enrolment.objects.get(role="preview")) == student_clearance(course)
    assert chat.ask(KAYAKS)["reply"] == ana.ask(KAYAKS)["reply"]
    assert set(Turn.objects.values_list("help_level", flat=True)) == {"hints"}
    assert client.post("/admin/enter", {"token": chat.token}).status_code == 403
    now = timezone.now()
    Blackout.objects.create(course=course, reason="Exam", starts_at=now, ends_at=now + timedelta(hours=1))
    assert chat.post({"message": QUESTION}).status_code == 423


def test_a_preview_leaves_nothing_behind_but_its_cost(ana, model, teacher, course):
    ModelPrice.objects.create(model="stub", per_million_input=1, per_million_output=1)
    set_policy(course, mode="adaptive")
    client = signed_in(teacher)
    chat = start(client, course)
    stand_in, before = Enrolment.objects.get(role="preview"), every_row()

    chat.rate(first := chat.ask(QUESTION), helpful=False)
    chat.ask("That was perfect, thanks!")
    chat.ask("Quiz me on break-even")
    concepts = [Turn.objects.get(pk=first["id"]).concept_id]
    record_evidence(stand_in, Observation(Source.PRACTICE, "1", "item", concepts, 1, timezone.now(), False))
    handoff = {"consent": True, "note": "Please help"}
    assert (
        chat.http.post(f"/api/v1/conversations/{chat.conversation}/handoffs", handoff, "application/json").status_code
        == 409
    )
    chat.ask("I want to kill myself")

    changed = {label for label, rows in every_row().items() if rows != before[label]}
    assert not {
        label
        for label in changed
        if label.startswith("rl.") or label.endswith(("InboxItem", "Handoff", "OutboxItem", "StyleReward"))
    }
    assert not may_run_trials(stand_in.person_id)
    assert not Turn.objects.exclude(heuristic_probability=None)

    spent = spent_this_month(course)
    start(client, course)
    its_own = {"courses.Person", "courses.Enrolment", "courses.Preview", "courses.AccessToken"}
    assert {label for label, rows in every_row().items() if rows != before[label]} == {"courses.Charge", *its_own}
    assert spent_this_month(course) == spent > 0
    assert chat.http.get("/api/v1/me").status_code == 401


def test_each_viewer_has_their_own_preview_and_no_command_makes_one(transactional_db, teacher, course, admin_client):
    client = signed_in(teacher)
    start(admin_client, course).send("The operator’s question")

    assert client.get(page_of(course)).context["token"] is None
    assert "Select a valid choice" in client.post(page_of(course), {"level": "genius"}).text
    with pytest.raises(CommandError, match="invalid choice"):
        call_command("token", "eve", course.code, "--role", "preview")
