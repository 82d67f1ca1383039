import time
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db.models import Max, Sum
from django.utils import timezone

from courses.models import Charge, Course, ModelPrice, Site
from courses.roster import enrol
from courses.spending import budget_now, month_began, spent_this_month
from inference.errors import ModelUnavailable
from inference.models import chat_model
from orchestrator.charging import charging
from orchestrator.models import Turn
from orchestrator.turns import holding
from orchestrator.turns.accepting import OverQuota, Submission, accept_message
from orchestrator.turns.running import run_turn
from storage.connections import release_connection
from tests.console.staff import signed_in
from tests.console.test_setup import charge, page_of, save
from tests.inference.conftest import ask
from tests.support import all_at_once

QUESTION = "What is cost accounting?"


@pytest.fixture
def priced(model):
    ModelPrice.objects.create(model="stub", per_million_input=100, per_million_output=100)
    return model


def accept(enrolment):
    return accept_message(enrolment, Submission(QUESTION))


@pytest.mark.parametrize("payer", [Course, Site])
def test_twelve_turns_at_once_pass_a_cap_by_less_than_one_turn(ana, student, priced, payer, monkeypatch):
    monkeypatch.setattr(holding, "WAIT_SECONDS", 120)
    payer.objects.update(monthly_cap="0.25")
    priced.script = lambda request: time.sleep(0.2) or "Cost accounting measures what things cost."
    turns = [accept(student) for _ in range(12)]

    all_at_once(12, lambda number: (run_turn(turns[number].pk), release_connection()))

    costs = Charge.objects.aggregate(total=Sum("cost"), dearest=Max("cost"))
    assert 0 <= costs["total"] - Decimal("0.25") < costs["dearest"]
    assert set(Turn.objects.values_list("status", "outcome")) == {("done", "taught"), ("done", "quoted")}


def test_a_running_turn_holds_the_sites_budget_against_other_courses_until_it_ends(
    student, outsider, priced, monkeypatch
):
    monkeypatch.setattr(holding, "WAIT_SECONDS", 0)
    Site.objects.update(monthly_cap=1)
    accept(student), accept(outsider)
    Turn.objects.update(status="running")
    first, second = Turn.objects.all()

    assert [holding.may_spend(turn, lambda: None) for turn in (first, first, second)] == [True, True, False]
    Turn.objects.filter(pk=first.pk).update(status="failed", due_at=None)
    assert holding.may_spend(second, lambda: None)


def test_a_turn_without_a_cap_reads_nothing_for_it(student, priced, django_assert_num_queries):
    turn = accept(student)

    with django_assert_num_queries(0):
        assert holding.may_spend(turn, lambda: None)


def test_the_quick_sum_agrees_with_the_whole_month(student, outsider, course, time_machine):
    time_machine.move_to("2027-03-15 12:00:30Z", tick=False)
    course.site.monthly_cap = 100
    charge(student, 50, created_at=month_began(course) - timedelta(seconds=1))
    charge(outsider, 1, created_at=timezone.now() - timedelta(hours=1))

    for total in range(2, 10):
        charge(student, 1)
        assert budget_now(course.site).spent == spent_this_month(course.site) == total
        time_machine.shift(50)


def test_a_job_makes_no_call_past_a_cap(course, priced):
    course.site.monthly_cap = Decimal("0.0001")

    with charging(course):
        ask(chat_model("cartographer"))
        with pytest.raises(ModelUnavailable, match="cap"):
            ask(chat_model("cartographer"))

    assert len(priced.requests) == 1


def test_teachers_and_operators_are_warned_of_the_sites_cap(teacher, outsider, course, admin_client):
    Site.objects.update(monthly_cap=10)
    client, sites_page = signed_in(teacher), f"/admin/courses/site/{course.site_id}/change/"
    charge(outsider, "7.99")
    assert "institution’s spending cap" not in client.get(f"/admin/course/{course.pk}/").text

    charge(outsider, "0.01")
    assert "The institution’s spending cap is near" in client.get(f"/admin/course/{course.pk}/").text
    assert "80% of the institution’s" in client.get(page_of(course)).text
    page = admin_client.get(sites_page).text
    assert "80% of the institution’s" in page
    assert all(f'name="{name}"' in page for name in ("monthly_cap", "messages_per_day", "messages_per_minute"))


def test_the_sites_quota_holds_for_messages_sent_at_once_and_bounds_a_courses(transactional_db, course, teacher):
    course.site.messages_per_day = 3
    course.site.save()
    student = enrol("ana", course)

    def send(_):
        try:
            return bool(accept(student))
        except OverQuota:
            return False
        finally:
            release_connection()

    assert sum(all_at_once(10, send)) == 3
    assert "limit of 3" in save(signed_in(teacher), course, messages_per_day=4).text
