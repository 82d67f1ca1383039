import random
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from courses.models import Site
from courses.roster import enrol
from learners.models import ActivityEvent, Assessment, CourseResult, LearningPath, RiskAlert, Submission
from learners.risk.refitting import own_model, refit, sites_to_refit
from learners.risk.weekly import score_course
from orchestrator import risk
from orchestrator.jobs.running import run_job
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job
from tests.risk.support import days, hand_in, on_day_56, set_dates


def ela_risk(*arguments):
    out = StringIO()
    call_command("risk", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def run_due():
    jobs = Job.objects.filter(pk__in=schedule_due_jobs(), kind=Job.Kind.RISK)
    for job in jobs:
        run_job(job.pk)
    return list(jobs.values_list("result", flat=True))


def test_the_job_runs_weekly_for_courses_with_coursework(transactional_db, course, student, outsider):
    on_day_56(course)
    hand_in(student, 0.9, 0.9, 0.9)

    assert run_due() == ["Students scored: 1, too little evidence: 0, open alerts: 0."]
    with time_machine.travel(timezone.now() + days(6)):
        assert run_due() == []
    with time_machine.travel(timezone.now() + days(7)):
        assert len(run_due()) == 1
    with time_machine.travel(course.ends_at):
        assert run_due() == []


def test_an_alert_brings_one_path_and_no_label_and_one_failure_stops_nobody_else(
    ana, course, student, classmate, monkeypatch
):
    def failing_for_ben(enrolment, *args, real=risk.prepare_path, **kwargs):
        if enrolment == classmate:
            raise ValueError
        return real(enrolment, *args, **kwargs)

    on_day_56(course)
    hand_in(student, 0.5)
    hand_in(classmate)
    with monkeypatch.context() as patch:
        patch.setattr(risk, "prepare_path", failing_for_ben)
        assert ela_risk("score").endswith("open alerts: 2. Paths prepared: 1, failed: 1 (see the log).\n")

    assert ela_risk("score", "acc101").endswith("Paths prepared: 1.\n")
    assert LearningPath.objects.count() == RiskAlert.objects.filter(has_path=True).count() == 2
    assert ela_risk("list").splitlines()[0].endswith("%  ben in ACC101")
    assert "risk" not in ana.http.get("/api/v1/me").text.lower()


def test_a_refit_says_when_there_is_too_little_evidence(transactional_db, course, student):
    set_dates(course, timezone.now() - days(200))
    hand_in(student, 0.5)
    CourseResult.objects.create(enrolment=student, failed_or_left=True)

    assert run_due()[0].startswith("Too little evidence. Students of finished courses: 1,")
    assert run_due() == []
    assert ela_risk("refit").startswith("Too little evidence")
    with pytest.raises(CommandError, match="name none"):
        ela_risk("refit", "ACC101")


@transaction.atomic
def finish_with_a_class_where_only_activity_tells(course):
    chance = random.Random(0)
    set_dates(course, timezone.now() - days(200))
    essay, due = Assessment.objects.create(course=course, module_id=1, name="Essay"), course.starts_at + days(10)
    for number in range(110):
        enrolment, fails = enrol(f"s{number}", course), number % 3 == 0
        Submission.objects.create(enrolment=enrolment, assessment=essay, due_at=due, submitted_at=due, score=0.7)
        left_at = course.starts_at + days(5) if number == 0 else None
        CourseResult.objects.create(enrolment=enrolment, failed_or_left=fails, left_at=left_at)
        visits = [course.starts_at + days(day) for day in chance.sample(range(140), 3 if fails else 25)]
        ActivityEvent.objects.bulk_create(ActivityEvent(enrolment=enrolment, kind="view", at=at) for at in visits)


def test_a_site_learns_that_activity_matters_and_forgets_it_with_the_data(course, other_course, student, classmate):
    site = Site.default()
    finish_with_a_class_where_only_activity_tells(other_course)
    on_day_56(course)
    for each in (student, classmate):
        hand_in(each, 0.8, 0.8, 0.8)
    ActivityEvent.objects.bulk_create(
        ActivityEvent(enrolment=classmate, kind="view", at=timezone.now() - days(day)) for day in range(10)
    )

    assert refit(site).startswith("Adopted. On 109 held-out students")
    score_course(course)

    assert RiskAlert.objects.get().reasons == "No activity in the course for 56 days."
    assert student.risk_estimates.get().by_own_model
    CourseResult.objects.all().delete()
    assert site in sites_to_refit()
    refit(site)
    assert own_model(site) is None
