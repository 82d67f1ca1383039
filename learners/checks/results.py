"""What the checks show of a class. Only figures of the group leave here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from django.db.models import QuerySet

from courses.models import Course, Enrolment
from learners.checks.gain import FEWEST_STUDENTS, Gain, gain_of
from learners.models import CheckQuestion, Item, Phase, Sitting

Scores = Mapping[str, float]  # by the question's id


@dataclass(frozen=True)
class UnitResult:
    check_id: int
    unit: int | None  # None: the whole course
    title: str
    took_before: int
    took_after: int
    took_both: int
    mean_before: float | None  # of all who took it; None if they are too few
    mean_after: float | None
    gain: Gain | None  # of those who took both; None if they are too few
    by_question: dict[int, tuple[float | None, float | None]]  # the means of all who took each check


def unit_results(course: Course, students: QuerySet[Enrolment] | None = None) -> list[UnitResult]:
    """One for each check, in the course's order. `students` narrows who is counted."""
    sittings = Sitting.objects.filter(unit_check__course=course, finished=True, enrolment__role=Enrolment.Role.STUDENT)
    if students is not None:
        sittings = sittings.filter(enrolment__in=students)
    taken: defaultdict[tuple[int, str], dict[int, Scores]] = defaultdict(dict)
    for check_id, phase, student, scores in sittings.values_list("unit_check", "phase", "enrolment", "scores"):
        taken[check_id, phase][student] = scores
    counted, results = counted_questions(course.pk), []
    for check in course.unit_checks.all():
        before, after = taken[check.pk, Phase.BEFORE], taken[check.pk, Phase.AFTER]
        pairs = [pair for who in before if (pair := paired_scores(before[who], after.get(who, {}), counted))]
        asked = {question for scores in (*before.values(), *after.values()) for question in scores} & counted
        results.append(
            UnitResult(
                check_id=check.pk,
                unit=check.unit,
                title=check.title,
                took_before=len(before),
                took_after=len(after),
                took_both=len(pairs),
                mean_before=_class_mean(mean_score(scores, counted) for scores in before.values()),
                mean_after=_class_mean(mean_score(scores, counted) for scores in after.values()),
                gain=gain_of(pairs),
                by_question={int(each): (_mean_of(each, before), _mean_of(each, after)) for each in asked},
            )
        )
    return results


def counted_questions(course_id: int) -> set[str]:
    """A question that a teacher has since rejected, as for a wrong key, counts in neither check."""
    questions = CheckQuestion.objects.filter(unit_check__course=course_id).exclude(item__state=Item.State.REJECTED)
    return {str(pk) for pk in questions.values_list("pk", flat=True)}


def mean_score(scores: Scores, counted: set[str]) -> float | None:
    marks = [score for question, score in scores.items() if question in counted]
    return fmean(marks) if marks else None


def paired_scores(before: Scores, after: Scores, counted: set[str]) -> tuple[float, float] | None:
    """On the questions that the student was asked both times, as what they may see can change in between."""
    common = counted.intersection(before, after)
    return (fmean([before[each] for each in common]), fmean([after[each] for each in common])) if common else None


def _mean_of(question: str, sittings: Mapping[int, Scores]) -> float | None:
    return _class_mean(scores.get(question) for scores in sittings.values())


def _class_mean(scores: Iterable[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return fmean(known) if len(known) >= FEWEST_STUDENTS else None
