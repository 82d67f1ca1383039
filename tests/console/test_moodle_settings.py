from datetime import UTC, datetime

import pytest
from django.db import connection

from courses.models import Blackout, Quiz, Site
from tests.console.staff import signed_in

SITE = {"slug": "north", "name": "North", "time_zone": "UTC", "consent_rule": "student", "currency": "USD"}
URL = "https://moodle.north.example.edu"


@pytest.fixture
def site_page(admin_client):
    admin_client.post("/admin/courses/site/add/", {**SITE, "moodle_url": URL, "records_token": "s3cret"})
    return f"/admin/courses/site/{Site.objects.get().pk}/change/"


def test_a_token_is_encrypted_never_shown_and_kept_when_left_empty(admin_client, site_page):
    admin_client.post(site_page, {**SITE, "moodle_url": URL, "name": "Renamed"})

    assert Site.objects.values_list("name", "records_token").get() == ("Renamed", "s3cret")
    assert "s3cret" not in admin_client.get(site_page).text + "".join(connection.connection.iterdump())


def test_a_token_does_not_follow_the_site_to_another_address(admin_client, site_page):
    admin_client.post(site_page, {**SITE, "moodle_url": "https://elsewhere.example.edu"})

    assert Site.objects.get().records_token == ""


def test_a_teacher_exempts_a_quiz_and_types_a_blackout_in_the_sites_time(teacher, course):
    Site.objects.update(time_zone="Europe/Madrid")
    quiz = Quiz.objects.create(course=course, moodle_id=1, name="Warm-up")
    client, page = signed_in(teacher), f"/admin/courses/course/{course.pk}/change/"
    shown = client.get(page).context["adminform"].form.initial
    form = {name: value for name, value in shown.items() if value is not None}
    quizzes = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-id": quiz.pk, "0-exempt": "on"}
    blackouts = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-reason": "Final exam"}
    blackouts |= {
        "0-starts_at_0": "2027-01-15",
        "0-starts_at_1": "09:00",
        "0-ends_at_0": "2027-01-15",
        "0-ends_at_1": "11:00",
    }
    for prefix, rows in (("quizzes", quizzes), ("blackouts", blackouts)):
        form |= {f"{prefix}-{name}": value for name, value in rows.items()}

    client.post(page, form)

    assert Quiz.objects.get().exempt
    assert Blackout.objects.get().starts_at == datetime(2027, 1, 15, 8, tzinfo=UTC)
    assert 'value="09:00:00"' in client.get(page).text
    assert "times in Europe/Madrid" in client.get(page).text
