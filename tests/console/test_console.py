import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse

from courses.models import Enrolment, InboxItem
from courses.roster import enrol
from courses.tokens import issue_token
from orchestrator.models import Run
from tests.console.staff import signed_in


def pages():
    """Every list, and the page of every row."""
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        yield from (reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all())


@pytest.fixture
def activity(ana, model):
    ana.ask("What is overhead in my <b>marmalade</b> factory?")
    ana.ask("Thanks, that helped")
    ana.ask("I want to kill myself")


def test_a_student_cannot_enter(client, student):
    assert client.post("/admin/enter", {"token": issue_token(student)}).status_code == 403
    assert client.get("/admin/").status_code == 302


def test_a_teacher_sees_the_q_table_and_the_runs(activity, teacher):
    client = signed_in(teacher)

    assert "1.00" in client.get("/admin/rl/qvalue/").text
    assert "conceptual, basic, neutral" in client.get("/admin/orchestrator/run/").text
    assert (
        "pedagogical (heuristic)" in client.get(f"/admin/orchestrator/run/{Run.objects.earliest('pk').pk}/change/").text
    )


def test_a_runs_contents_need_their_own_permission_and_stay_text(activity, teacher):
    client, page = signed_in(teacher), f"/admin/orchestrator/run/{Run.objects.earliest('pk').pk}/change/"
    assert "marmalade" not in client.get(page).text

    teacher.person.refresh_from_db()
    teacher.person.console_user.user_permissions.add(Permission.objects.get(codename="view_run_contents"))

    assert "&lt;b&gt;marmalade" in client.get(page).text


def test_a_teacher_can_reach_a_flagged_student(activity, teacher):
    page = signed_in(teacher).get(f"/admin/courses/inboxitem/{InboxItem.objects.get().pk}/change/").text

    assert "1 wellbeing flag needs" in signed_in(teacher).get("/admin/").text
    assert ">ana<" in page
    assert "I want to kill myself" in page


def test_another_courses_teacher_finds_nothing_of_this_course(activity, other_course):
    client = signed_in(enrol("olga", other_course, Enrolment.Role.TEACHER))

    for page in pages():
        assert "ACC101" not in client.get(page, follow=True).text


def test_a_former_teacher_loses_the_console(activity, teacher):
    client = signed_in(teacher)

    Enrolment.objects.filter(pk=teacher.pk).update(active=False)

    assert {client.get(page).status_code for page in pages()} == {403}


def test_an_operator_can_open_every_page(activity, admin_client):
    assert {admin_client.get(page).status_code for page in pages()} == {200}
