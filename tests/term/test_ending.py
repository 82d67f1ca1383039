from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from courses.models import Charge, Course, Enrolment, Person
from courses.roster import enrol
from learners.models import RiskAlert, Switches
from learners.risk.gathering import running_courses
from orchestrator.jobs.running import run_job
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Conversation, Job, Turn
from orchestrator.term.ending import choose_end, courses_to_settle, erase_due
from orchestrator.term.erasing import erase_enrolment
from rl.models import Reward
from storage.fields import EncryptedTextField
from tests.console.staff import signed_in
from tests.privacy.filling import fill

# Encrypted, yet not about one student. A new model with such text must lead to a person or be named here.
IMPERSONAL = {
    "GradedWork",
    "QuizQuestion",
    "Site",
    "LtiRegistration",
    "Webhook",
    "ToolServer",
    "Job",
    "SatisfactionSurvey",
    "Erasure",
}


def test_erasing_leaves_no_personal_row_in_any_model_and_spares_a_classmate(course, student, classmate):
    shared = {Course: course, type(course.site): course.site}
    hers, his = fill(student, shared), fill(classmate, shared)
    elsewhere = Course.objects.create(site=course.site, code="OTHER")
    second = enrol("ana", elsewhere)

    def left(rows):
        return {model.__name__ for model, pk in rows.items() if model.objects.filter(pk=pk).exists()}

    erase_enrolment(student)
    assert left(hers) == {"Person", "Switches", "AttemptLock", "EmailChoice", "Charge"}  # hers in all her courses
    assert Charge.objects.filter(pk=hers[Charge], person=None, turn_id=None).exists()
    erase_enrolment(second)
    assert left(hers) == {"Charge"}
    assert len(left(his)) == len(his) > 30
    with_secrets = {m for m in apps.get_models() if any(isinstance(f, EncryptedTextField) for f in m._meta.fields)}
    assert {model.__name__ for model in with_secrets - set(hers)} <= IMPERSONAL


def test_a_refusal_outlasts_erasure(student):
    Switches.objects.create(person=student.person, risk_scoring=False)
    Person.objects.update(full_name="Ana Ruiz")

    erase_enrolment(student)

    assert (Person.objects.get().full_name, Switches.objects.get().risk_scoring) == ("", False)


def a_class(course, size):
    concept = course.concepts.create(key="overhead", name="=Overhead", language="en")
    for number in range(size):
        student = enrol(f"pupil{number}", course)
        conversation = Conversation.objects.create(enrolment=student)
        turn = Turn.objects.create(
            enrolment=student, conversation=conversation, number=1, message="my secret", concept=concept, status="done"
        )
        Reward.objects.create(
            turn_id=turn.pk, course=course, student=student.person, value=1 if number else -1, source=1
        )
    return student


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def settle():
    for job_id in schedule_due_jobs():
        if Job.objects.get(pk=job_id).kind == Job.Kind.TERM:
            run_job(job_id)


@pytest.mark.django_db(transaction=True)
def test_an_end_date_brings_a_report_and_later_erasure_even_when_switched_off(course, teacher, settings):
    settings.RETENTION_DAYS = 30
    RiskAlert.objects.create(enrolment=a_class(course, 5), risk=0.9)
    Course.objects.update(ends_at=timezone.now() - timedelta(days=900), enabled=False)

    settle()
    report = course.terms.get().report
    assert not RiskAlert.objects.open().exists()
    assert (report["students"], report["good_reactions"], report["bad_reactions"]) == (5, 4, 1)
    assert report["concepts"] == [{"name": "=Overhead", "messages": 5, "students": 5, "bad_reactions": 1}]
    with later(29):
        settle()
        assert Turn.objects.count() == 5
    with later(31):
        settle()
        assert not courses_to_settle().exists()

    assert list(Enrolment.objects.all()) == [teacher]
    assert course.terms.get().report == report


def test_a_later_date_reopens_the_course_and_calls_off_erasure(course):
    a_class(course, 4)
    choose_end(course, timezone.now())
    assert (course.terms.get().report["concepts"], course.terms.get().report["good_reactions"]) == ([], None)
    assert not running_courses(timezone.now()).exists()

    Course.objects.update(ends_at=timezone.now() + timedelta(days=800))
    with later(400):
        assert list(courses_to_settle()) == [course]
        assert erase_due(course) == 0

    assert (Turn.objects.count(), course.terms.count()) == (4, 0)


def test_a_teacher_ends_the_course_exports_its_report_and_resets_it(course, teacher):
    a_class(course, 5)
    client, base = signed_in(teacher), reverse("console:term-report", args=[course.pk])
    assert client.post(base, {"last_day": "9999-12-31"}).context["form"].errors

    assert "The course ended on" in client.post(base, {"now": "", "confirmed": ""}, follow=True).text
    export = reverse("console:term-report-export", args=[course.pk])
    assert '''"'=Overhead","Messages","5"''' in client.get(export).text
    assert signed_in(enrol("al", course, Enrolment.Role.ASSISTANT)).get(export).status_code == 403

    handover = reverse("console:term-handover", args=[course.pk])
    assert "Nothing was erased" in client.post(handover, {"code": "BIO101"}).text
    assert erase_due(course) == 0
    client.post(handover, {"code": "acc101"})
    assert erase_due(course) == 5
    assert Course.objects.get().ends_at is None
    assert '"Students who wrote","Total","5"' in client.get(export).text


def test_the_command_resets_only_when_confirmed(course, student):
    with pytest.raises(CommandError, match="--yes"):
        call_command("course", "reset", "ACC101")
    assert Enrolment.objects.filter(active=True).exists()

    call_command("course", "reset", "ACC101", "--yes")

    assert not Person.objects.exists()
