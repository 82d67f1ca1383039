"""Making the stored coursework match Moodle's. Only what has changed is written."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Model, QuerySet

from courses.models import Course, Enrolment
from learners.activity import match_completion
from learners.consenting import may_still_keep
from learners.models import Assessment, CourseResult, Submission
from moodle_client.coursework import StudentWork, Work
from moodle_client.text import plain_name
from moodle_client.times import moment

# Moodle has no such setting, so the name has to tell.
_EXAM = re.compile(r"\b(?:exam|examination|examen|mid-?term|parcial)\b", re.IGNORECASE)
_REHEARSAL = re.compile(r"\b(?:mock|practice|sample|prep\w*|simulacro|pr[aá]ctica|repaso)\b", re.IGNORECASE)


@transaction.atomic
def keep_assessments(course: Course, works: Sequence[Work]) -> dict[int, Assessment]:
    """By module. One that is now hidden or deleted goes, with its submissions."""
    course.assessments.exclude(module_id__in=[work.id for work in works]).delete()
    rows = {row.module_id: row for row in course.assessments.all()}
    for work in works:
        name = plain_name(work.name, course.language)[:255]
        is_exam = bool(_EXAM.search(name)) and not _REHEARSAL.search(name)
        row = rows.setdefault(work.id, Assessment(course=course, module_id=work.id))
        _set(row, kind=work.modname, name=name, weight=work.weight, due_at=moment(work.due), is_exam=is_exam)
    return rows


@transaction.atomic
def keep_work(enrolment: Enrolment, assessments: Mapping[int, Assessment], work: StudentWork) -> None:
    """What is known of someone who has been unenrolled stays as it was."""
    if not (work.enrolled and may_still_keep(enrolment)):
        return
    rows = {row.assessment_id: row for row in enrolment.submissions.all()}
    for standing in work.submissions:
        if assessment := assessments.get(standing.module):
            row = rows.pop(assessment.pk, Submission(enrolment=enrolment, assessment=assessment))
            _set(
                row,
                due_at=moment(standing.due),
                submitted_at=moment(standing.submitted),
                score=standing.score,
                graded_at=moment(standing.graded),
            )
    Submission.objects.filter(pk__in=[row.pk for row in rows.values()]).delete()
    match_completion(enrolment, {each.module: datetime.fromtimestamp(each.time, UTC) for each in work.completed})


@transaction.atomic
def keep_results(students: Mapping[int, Enrolment], works: Sequence[StudentWork]) -> None:
    """Where nobody passed, the course is not graded in Moodle, and those who left would be a sample of one kind."""
    still_enrolled = [students[work.user] for work in works if work.enrolled]
    kept = CourseResult.objects.filter(enrolment__in=[students[work.user] for work in works if not work.enrolled])
    is_graded = any(work.outcome == "passed" for work in works) or kept.filter(failed_or_left=False).exists()
    known = [work for work in works if work.outcome and is_graded]
    CourseResult.objects.filter(enrolment__in=still_enrolled).exclude(
        enrolment__in=[students[work.user] for work in known]
    ).delete()
    for work in known:
        if may_still_keep(student := students[work.user]):
            row = CourseResult.objects.filter(enrolment=student).first() or CourseResult(enrolment=student)
            _set(row, failed_or_left=work.outcome != "passed", left_at=moment(work.left))


@transaction.atomic
def forget_coursework(enrolments: QuerySet[Enrolment]) -> None:
    for model in (Submission, CourseResult):
        model.objects.filter(enrolment__in=enrolments).delete()


def _set(row: Model, **fields: object) -> None:
    if row._state.adding or any(getattr(row, name) != value for name, value in fields.items()):
        for name, value in fields.items():
            setattr(row, name, value)
        row.save()
