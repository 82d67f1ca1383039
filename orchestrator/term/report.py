"""What a term achieved, in figures of the whole class. It outlives the students' data, so it holds none."""

from contextlib import suppress
from decimal import Decimal

from django.db.models import Count, Q, QuerySet, Sum
from pydantic import BaseModel

from courses.models import Course, Enrolment
from learners.checks.results import UnitResult, unit_results
from learners.survey.results import SurveyResults, survey_results
from orchestrator.models import Outcome, Turn
from rl.gain import Gain, TooLittleData, estimate_gain
from rl.watching import logged_reactions

FEWEST_STUDENTS = 5  # a figure about fewer could be about someone
MOST_CONCEPTS = 20


class ConceptUse(BaseModel):
    name: str
    messages: int
    students: int
    bad_reactions: int


class TermReport(BaseModel):
    enrolled: int
    students: int  # who wrote
    messages: int
    unanswered: int
    good_reactions: int | None  # None: too few students reacted
    bad_reactions: int | None
    tokens: int
    cost: Decimal
    currency: str
    concepts: list[ConceptUse]  # the most asked first
    policy_gain: Gain | None
    units: list[UnitResult]
    survey: SurveyResults | None


def report_on(course: Course) -> TermReport:
    students = course.enrolments.filter(role=Enrolment.Role.STUDENT)
    turns = Turn.objects.filter(enrolment__in=students)
    use = turns.aggregate(
        students=Count("enrolment", distinct=True),
        messages=Count("pk"),
        unanswered=Count("pk", filter=Q(outcome__in=(Outcome.NOT_COVERED, Outcome.OUTSIDE))),
    )
    reactions = course.rewards.exclude(value=0).aggregate(
        good=Count("pk", filter=Q(value=1)),
        bad=Count("pk", filter=Q(value=-1)),
        students=Count("student", distinct=True),
    )
    is_a_crowd = reactions["students"] >= FEWEST_STUDENTS
    return TermReport(
        enrolled=students.count(),
        **use,
        good_reactions=reactions["good"] if is_a_crowd else None,
        bad_reactions=reactions["bad"] if is_a_crowd else None,
        **_spending(course),
        currency=course.site.currency,
        concepts=_concepts(course, turns),
        policy_gain=_policy_gain(course),
        units=unit_results(course),
        survey=survey_results(course),
    )


def _spending(course: Course) -> dict[str, int | Decimal]:
    """Background work included. Charges outlast an erasure, so those of an earlier term are left out."""
    charges = course.charges.all()
    if earlier := course.terms.filter(is_current=False).first():
        charges = charges.filter(created_at__gt=earlier.ended_at)
    tokens = Sum("input_tokens", default=0) + Sum("output_tokens", default=0)
    return charges.aggregate(tokens=tokens, cost=Sum("cost", default=Decimal(0)))


def _concepts(course: Course, turns: QuerySet[Turn]) -> list[ConceptUse]:
    went_badly = Q(pk__in=course.rewards.filter(value=-1).values("turn_id"))
    rows = (
        turns.filter(concept__hidden=False)
        .values_list("concept__name")
        .annotate(messages=Count("pk"), students=Count("enrolment", distinct=True), bad=Count("pk", filter=went_badly))
        .filter(students__gte=FEWEST_STUDENTS)
        .order_by("-messages", "concept__name")
    )
    return [
        ConceptUse(name=name, messages=messages, students=students, bad_reactions=bad)
        for name, messages, students, bad in rows[:MOST_CONCEPTS]
    ]


def _policy_gain(course: Course) -> Gain | None:
    with suppress(TooLittleData):
        return estimate_gain(logged_reactions(course.pk))
    return None
