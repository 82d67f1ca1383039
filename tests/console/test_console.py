import re
from datetime import UTC, datetime

from courses.models import Enrolment, Site
from courses.roster import enrol
from courses.tokens import issue_token
from orchestrator.models import Job
from tests.console.staff import signed_in


def test_a_student_cannot_enter(client, student):
    assert client.post("/admin/enter", {"token": issue_token(student)}).status_code == 403
    assert client.get("/admin/").status_code == 302


def test_a_former_teacher_is_told_that_they_have_no_course(teacher):
    client = signed_in(teacher)

    Enrolment.objects.filter(pk=teacher.pk).update(active=False)

    assert "You teach no course" in client.get("/admin/").text


def test_a_refusal_is_explained_inside_the_console(teacher, other_course):
    client = signed_in(teacher)

    for page, status in {
        f"/admin/course/{other_course.pk}/": 404,
        "/admin/nowhere/": 404,
        "/admin/models/": 403,
    }.items():
        response = client.get(page)
        assert (response.status_code, "Go to the overview" in response.text) == (status, True)


def test_a_teacher_changes_course_and_language(teacher, other_course):
    enrol("helen", other_course, Enrolment.Role.TEACHER)
    client, biology = signed_in(teacher), f"/admin/course/{other_course.pk}/"
    assert f'href="{biology}"' in client.get("/admin/", follow=True).text

    page = client.post("/admin/language/setlang/", {"language": "es", "next": biology}, follow=True).text

    assert 'lang="es" dir' in page
    assert client.get("/admin/").url == biology


def test_lists_give_times_in_the_sites_zone(admin_client, course):
    Site.objects.update(time_zone="America/Lima")
    Job.objects.create(kind="sync", site=course.site, created_at=datetime(2026, 3, 10, 2, 47, tzinfo=UTC))

    page = admin_client.get("/admin/orchestrator/job/").text

    assert re.search(r"\b(21|9):47", page)


def test_an_operator_sees_the_models_and_no_key(admin_client, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-hush")
    monkeypatch.setenv("ELA_VISION_MODEL", "keen-eye")

    page = admin_client.get("/admin/models/").text

    assert "keen-eye" in page
    assert "sk-hush" not in page
