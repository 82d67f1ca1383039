import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from courses.models import Course, Enrolment, InboxItem, Person, Site
from courses.roster import add_course, enrol
from ela.simulated_class import term
from ela.simulated_class.course import CODE, is_finished, simulated_course
from ela.simulated_class.model import NAME
from ela.simulated_class.visit import Visit
from knowledge.models import Conflict
from learners.checks.results import unit_results
from learners.models import Evidence, SatisfactionSurvey
from learners.models.risk import RiskEstimate
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job, Outcome, Run, Turn
from orchestrator.turns.accepting import Submission, accept_message
from rl.models import QValue, SharedEvidence
from storage.leases import OPEN_STATUSES, requeue_overdue
from tests.console.staff import signed_in


def test_a_small_class_runs_through_the_flows_once_and_keeps_to_itself(transactional_db, student, model, settings):
    settings.MESSAGES_PER_DAY = 1
    waiting = accept_message(student, Submission("What is overhead?"))

    course = term.play_term(size=2)

    turns = Turn.objects.filter(enrolment__course=course)
    assert (course.simulated, course.enabled, "simulated" in course.title) == (True, True, True)
    assert Run.objects.filter(turn__in=turns).exclude(steps=[]).count() == turns.count() > 20
    assert set(turns.exclude(model="").values_list("model", flat=True)) == {NAME}
    assert {Outcome.TAUGHT, Outcome.NOT_COVERED, Outcome.WITHHELD, Outcome.SUPPORT, Outcome.FAILED} <= set(
        turns.values_list("outcome", flat=True)
    )
    assert {"handoff", "withheld", "wellbeing"} <= set(InboxItem.objects.values_list("kind", flat=True))
    assert Conflict.objects.exists()
    assert Evidence.objects.exists()
    assert [result.took_both > 0 for result in unit_results(course)] == [True, True]
    assert SatisfactionSurvey.objects.get(course=course).answers == 2
    assert RiskEstimate.objects.values("week").distinct().count() == 6
    assert turns.filter(created_at__lt=timezone.now() - timedelta(weeks=4)).exists()
    assert not turns.filter(created_at__gt=timezone.now()).exists()

    assert QValue.objects.filter(course=course).exists()
    assert not any(SharedEvidence.objects.values_list("figures", flat=True))
    assert model.requests == []
    assert list(Turn.objects.filter(status__in=OPEN_STATUSES)) == [waiting]
    assert not Job.objects.filter(status__in=OPEN_STATUSES).exists()

    teacher = enrol("demo-teacher", student.course, Enrolment.Role.TEACHER)
    assert signed_in(teacher).get("/admin/").url.startswith(f"/admin/course/{course.pk}/")

    played = set(turns)
    assert term.play_term(size=2) is None
    assert set(turns.all()) == played


def test_no_worker_takes_up_an_interrupted_class_and_the_next_start_begins_anew(transactional_db, monkeypatch):
    def interrupt(visit, message, controls=None):
        accept_message(visit.student.enrolment, Submission(message))
        raise KeyboardInterrupt

    monkeypatch.setattr(Visit, "say", interrupt)
    with pytest.raises(KeyboardInterrupt):
        term.play_term(size=2)

    assert (Turn.objects.count(), requeue_overdue(Turn), schedule_due_jobs()) == (1, [], [])
    assert not is_finished(simulated_course())

    monkeypatch.setattr(term._Week, "_hold", lambda week, visits: None)
    course = term.play_term(size=1)

    assert list(Course.objects.all()) == [course]
    assert (is_finished(course), Turn.objects.count()) == (True, 0)
    assert set(Person.objects.values_list("username", flat=True)) == {"demo-teacher", "sim-acacia"}


def test_a_real_course_with_the_same_code_is_left_alone(db):
    add_course(Site.default(), CODE)

    with pytest.raises(CommandError, match="--no-class"):
        term.play_term()


def test_the_process_ends_when_the_demo_lets_go_of_its_input():
    code = "import time; from ela.children import exit_with_parent; exit_with_parent(); time.sleep(600)"

    assert subprocess.run([sys.executable, "-c", code], input=b"", timeout=60, check=False).returncode == 0
