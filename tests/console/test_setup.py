"""A course's settings: quotas, the spending cap and support contacts."""

import re
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

from courses.models import Charge, Course, Enrolment, ModelPrice, Person, Site
from courses.roster import enrol
from courses.spending import budget_of, cost_of, month_began, spent_this_month
from inference.metering import report_call
from orchestrator.charging import charging
from orchestrator.models import OutboxItem, StaffEmail, Turn
from orchestrator.outbox.sending import send_item
from tests.console.staff import signed_in
from tests.support import Chat

QUESTION = "What is the break-even point?"
NO_BLACKOUTS = {"blackouts-TOTAL_FORMS": 0, "blackouts-INITIAL_FORMS": 0}


def page_of(course):
    return f"/admin/course/{course.pk}/settings/"


def save(client, course, **changes):
    shown = client.get(page_of(course)).context["adminform"].form.initial
    form = {name: value for name, value in shown.items() if value is not None}
    return client.post(page_of(course), form | NO_BLACKOUTS | changes)


def charge(student, cost, **fields):
    used = {"model_calls": 1, "input_tokens": 1, "output_tokens": 1}
    Charge.objects.create(turn_id=uuid4(), course=student.course, person=student.person, cost=cost, **used, **fields)


def test_a_courses_quota_can_only_be_lower_and_counts_only_its_own_messages(ana, teacher, course, other_course):
    client, elsewhere = signed_in(teacher), Chat(enrol("ana", other_course))

    assert "cannot be above the institution’s limit of 200" in save(client, course, messages_per_day=201).text
    assert save(client, course, messages_per_day=2, messages_per_minute=1).url == page_of(course)
    elsewhere.send("Hello")
    ana.send("Hello")
    assert ana.post({"message": "Too fast"}).status_code == 429

    save(client, course, messages_per_minute="")
    ana.send("Hello again")
    assert ana.post({"message": "Too many"}).status_code == 429
    assert elsewhere.http.get("/api/v1/me").json()["quota"]["left_today"] == 197


def test_a_turn_costs_its_models_price_and_the_cap_leaves_only_quoting(ana, model, course):
    ana.ask_afresh(QUESTION)
    assert spent_this_month(course) == 0

    ModelPrice.objects.create(model="stub", per_million_input=100, per_million_output=400)
    Course.objects.update(monthly_cap="0.01")
    paid = Charge.objects.get(turn_id=ana.ask_afresh(QUESTION)["id"])
    assert paid.cost == Decimal(paid.input_tokens + 4 * paid.output_tokens) / 10_000 > Decimal("0.01")

    model.requests.clear()
    quoted = ana.ask_afresh(QUESTION)
    assert quoted["degraded"]
    assert quoted["citations"]
    assert not model.requests
    assert Turn.objects.get(pk=quoted["id"]).heuristic_probability is None

    Course.objects.update(monthly_cap=100)
    assert not ana.ask_afresh(QUESTION)["degraded"]


def test_nothing_is_read_for_a_course_without_a_cap_or_a_turn_without_a_model(course, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert (budget_of(course), cost_of([{}, {}])) == (None, 0)


def test_the_teacher_is_warned_at_four_fifths_of_this_months_cap(teacher, student, course):
    Course.objects.update(monthly_cap=10)
    client = signed_in(teacher)
    charge(student, 50, created_at=month_began(course) - timedelta(seconds=1))
    charge(student, "7.99")
    assert "spending cap is spent" not in client.get(page_of(course)).text

    charge(student, "0.01")
    assert "80% of the monthly spending cap is spent" in client.get(page_of(course)).text
    charge(student, 2)
    assert "cap has been reached" in client.get(page_of(course)).text


def test_a_student_in_danger_gets_the_sites_contacts_and_the_courses(ana, teacher, course):
    Site.objects.update(support_contacts="Night line: 555 0100")
    save(signed_in(teacher), course, support_contacts="Faculty adviser: room 12")

    reply = ana.ask("I want to kill myself")["reply"]

    assert reply.index("Night line: 555 0100") < reply.index("Faculty adviser: room 12")


def test_assistants_only_read_and_prices_are_the_operators(teacher, course, other_course, admin_client):
    course.policy.bans = ["conceptual:technical"]
    course.policy.save()
    assistant, client = signed_in(enrol("abe", course, Enrolment.Role.ASSISTANT)), signed_in(teacher)

    assert "<s>Steps and examples</s> (banned)" in assistant.get(page_of(course)).text
    for page in (page_of(course), f"{page_of(course)}sync/", f"/admin/courses/course/{course.pk}/change/"):
        assert assistant.post(page, {"title": "Mine"}).status_code == 403
    assert client.get(page_of(other_course)).status_code == 404
    assert client.get("/admin/courses/modelprice/").status_code == 403
    assert "Model prices" not in client.get(page_of(course)).text
    assert "costs nothing" in admin_client.get("/admin/courses/modelprice/").text
    assert {"ACC101", "BIO101"} == {
        each.code for each in admin_client.get("/admin/courses/course/").context["cl"].result_list
    }


def test_jobs_count_and_the_teacher_gets_one_email_a_month(ana, model, teacher, course, settings, mailoutbox):
    settings.EMAIL_HOST, settings.DEFAULT_FROM_EMAIL = "localhost", "tutor@example.edu"
    settings.PUBLIC_URL = "https://tutor.example.edu"
    Person.objects.filter(pk=teacher.person_id).update(email="helen@example.edu")
    ModelPrice.objects.create(model="stub", per_million_input=1, per_million_output=1)
    Site.objects.update(currency="EUR")
    Course.objects.update(monthly_cap=10)
    ana.ask_afresh(QUESTION)
    assert not StaffEmail.objects.exists()

    charge(enrol("ben", course), 8)
    ana.ask_afresh(QUESTION)
    assert StaffEmail.objects.count() == 1
    with charging(Course.objects.get()):
        report_call("stub", 1_000_000, 0)
    send_item(OutboxItem.objects.get().pk)

    assert [mail.subject for mail in mailoutbox] == ["[ACC101] This month’s spending cap is near"]
    assert re.search(r"9\.0\d of 10\.00 EUR", mailoutbox[0].body)
    cost = signed_in(teacher).get(f"/admin/course/{course.pk}/").context["cost"]
    assert cost.money == spent_this_month(course)
