"""From a course's rows to its students' histories."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Max, Min, Q, QuerySet
from django.db.models.functions import TruncDate

from courses.models import Course, Enrolment, Site
from learners.mastery.replaying import IN_ORDER, answer_of
from learners.models import ActivityEvent, Evidence, Submission
from learners.profile.switches import open_to_risk_scoring
from learners.risk.features import Facts, facts_on
from learners.risk.history import History, Work
from learners.tracing.answers import Answer

DAY = timedelta(days=1)
LEAD_TIME = timedelta(weeks=2)  # from a course's start to its first work, where the start is not set
USUAL_LENGTH = timedelta(weeks=15)  # where the end is not set


def permitted_students() -> QuerySet[Enrolment]:
    """Those whose records may be used (`may_use_records`, as a query) and who have not switched scoring off."""
    has_consent = Q(course__site__consent_rule=Site.Consent.INSTITUTION) | Q(person__records_consent=True)
    return open_to_risk_scoring(Enrolment.objects.filter(has_consent, role=Enrolment.Role.STUDENT))


def running_courses(now: datetime) -> QuerySet[Course]:
    return Course.objects.exclude(starts_at__gt=now).exclude(ends_at__lte=now)


@dataclass(frozen=True)
class Cohort:
    start: datetime
    length: timedelta
    histories: dict[int, History]  # by enrolment id

    def facts_at(self, moment: datetime) -> dict[int, Facts]:
        facts = facts_on((moment - self.start) / DAY, self.length / DAY, list(self.histories.values()))
        return dict(zip(self.histories, facts, strict=True))


def cohort_of(course: Course, now: datetime) -> Cohort:
    """Students who may not be scored do not count towards the class's averages either."""
    students = list(permitted_students().filter(course=course).order_by("pk").values_list("pk", flat=True))
    start, length = _span(course, now)

    work: dict[int, list[Work]] = defaultdict(list)
    submissions = Submission.objects.filter(assessment__course=course).select_related("assessment")
    for row in submissions.order_by("due_at", "assessment").iterator():
        work[row.enrolment_id].append(_work(row, start))

    visits: dict[int, list[float]] = defaultdict(list)
    events = ActivityEvent.objects.filter(enrolment__course=course).exclude(kind=ActivityEvent.Kind.COMPLETED)
    for visit in events.values("enrolment", date=TruncDate("at", tzinfo=UTC)).annotate(first=Min("at")):
        visits[visit["enrolment"]].append((visit["first"] - start) / DAY)

    answers: dict[int, list[tuple[float, Answer]]] = defaultdict(list)
    for answer in Evidence.objects.filter(enrolment__course=course).order_by(*IN_ORDER).iterator():
        answers[answer.enrolment_id].append(((answer.at - start) / DAY, answer_of(answer)))

    return Cohort(start, length, {each: History(work[each], visits[each], answers[each]) for each in students})


def _span(course: Course, now: datetime) -> tuple[datetime, timedelta]:
    due = Submission.objects.filter(assessment__course=course).aggregate(first=Min("due_at"), last=Max("due_at"))
    start = course.starts_at or min(due["first"] or now, course.ends_at or now) - LEAD_TIME
    end = course.ends_at or max(due["last"] or start, start + USUAL_LENGTH)
    return start, max(end - start, DAY)


def _work(row: Submission, start: datetime) -> Work:
    def day(moment: datetime | None) -> float | None:
        return None if moment is None else (moment - start) / DAY

    # A score with no submission is for work done on paper, unless it is the zero that missing work gets.
    is_on_paper = row.submitted_at is None and bool(row.score)
    return Work(
        key=str(row.assessment_id),
        name=" ".join(row.assessment.name.split()),
        weight=row.assessment.weight,
        due=day(row.due_at),
        handed_in=day(row.graded_at or row.due_at) if is_on_paper else day(row.submitted_at),
        score=row.score,
        marked=day(row.graded_at),
        is_timed=not is_on_paper,
    )
