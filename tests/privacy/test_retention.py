import pytest
from django.utils import timezone

from courses.models import Course, Enrolment, Erasure, Person
from learners.models import Switches
from orchestrator.jobs.running import run_job
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job, OutboxItem, Run, Turn, TurnEvent
from orchestrator.privacy.retention import expire
from tests.privacy.filling import fill
from tests.privacy.test_own_data import QUESTION, left
from tests.support import Chat
from tests.term.test_ending import later

# Settings, totals and copies of what Moodle holds now. They last as long as the enrolment.
WHILE_ENROLLED = {
    *("Person", "Switches", "EmailChoice", "Enrolment", "Enrolment_groups", "Preview", "StaffEmail", "ToolConsent"),
    *("Taste", "Sitting", "SurveyMark", "Submission", "CourseResult", "QuizReading", "KeptFacts", "LogCursor"),
    *("ResourceUse", "Charge"),
}


def test_in_a_course_that_never_ends_every_table_expires_by_its_period(course, student):
    rows = fill(student, {Course: course, type(course.site): course.site})
    Enrolment.objects.update(previewer=None)

    def left_after(days):
        with later(days):
            Chat(student)  # she is still here
            expire(course.site)
        return left(rows) - WHILE_ENROLLED

    assert {"Turn", "Note", "Reward", "RiskAlert", "LearningPath", "InboxItem"} <= left_after(364)
    assert left_after(367) == {"Evidence", "Mastery", "ActivityEvent", "XapiStatement", "StaffRead"}
    assert left_after(1096) == set()
    assert not student.person.charges.exists()


def test_traces_streams_and_the_outbox_go_after_a_month_and_the_conversation_stays_readable(ana, course):
    turn = ana.ask(QUESTION)
    OutboxItem.objects.create(kind=OutboxItem.Kind.WEBHOOK, site=course.site, finished_at=timezone.now())
    with later(29):
        expire(course.site)
    assert Run.objects.get().contents

    with later(31):
        expire(course.site)

    assert (Run.objects.get().contents, OutboxItem.objects.count()) == ("", 0)
    assert not any(TurnEvent.objects.values_list("text", flat=True))
    assert Turn.objects.get().reply == turn["reply"]


@pytest.mark.django_db(transaction=True)
def test_a_daily_job_erases_those_who_left_and_keeps_those_whom_moodle_lists(course, student, classmate, teacher):
    for number, enrolment in enumerate((student, classmate), 1):
        Person.objects.filter(pk=enrolment.person_id).update(moodle_id=number)
    Switches.objects.create(person=student.person, memory=False)
    Enrolment.objects.filter(pk=student.pk).update(active=False)

    def people_after(days):
        with later(days):
            Course.objects.update(synced_at=timezone.now())
            for _ in range(2):
                schedule_due_jobs()
                for job in Job.objects.filter(kind=Job.Kind.RETENTION, status="queued"):
                    run_job(job.pk)
        return Enrolment.objects.count(), Person.objects.count(), Erasure.objects.count()

    assert [people_after(days) for days in (364, 366, 733, 1463)] == [(3, 3, 0), (2, 3, 1), (2, 3, 0), (2, 2, 0)]
    assert list(Job.objects.filter(kind=Job.Kind.RETENTION).values_list("status", flat=True)) == ["done"] * 4


def test_the_notice_says_how_long_and_comes_back_when_that_changes(student, settings):
    chat = Chat(student)
    before = chat.http.get("/api/v1/me/notice").json()

    settings.RETENTION_DAYS = 90

    after = chat.http.get("/api/v1/me/notice").json()
    assert (after["retention"]["conversations"], after["version"] == before["version"]) == (90, False)
    assert "deleted after 90 days, marked answers and activity after 1095" in chat.http.get("/chat").text
