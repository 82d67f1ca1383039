"""Use, helpfulness and cost."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from console.overview.period import Period, midnight
from courses.models import Charge, Course, Enrolment
from orchestrator.models import Turn
from rl.models import Reward

FEWEST_REACTIONS = 10  # a share of fewer would mislead


@dataclass(frozen=True)
class Bar:
    day: date
    messages: int
    students: int


@dataclass(frozen=True)
class Use:
    enrolled: int
    students: int
    students_before: int
    messages_before: int
    bars: list[Bar]

    @property
    def messages(self) -> int:
        return sum(bar.messages for bar in self.bars)

    @property
    def peak(self) -> int:
        return max(bar.messages for bar in self.bars)


@dataclass(frozen=True)
class Reactions:
    good: int
    bad: int

    @property
    def total(self) -> int:
        return self.good + self.bad

    @property
    def percent(self) -> int | None:
        return round(100 * self.good / self.total) if self.total >= FEWEST_REACTIONS else None


@dataclass(frozen=True)
class Cost:
    tokens: int
    money: Decimal


def use_by(students: QuerySet[Enrolment], period: Period) -> Use:
    """A row a student and a column a bar. Ranges are counted in the index; grouping by date is far slower."""
    days = period.bar_starts
    spans = [(midnight(day), midnight(day + timedelta(period.days_a_bar))) for day in days]
    rows = list(students.values_list("active", *(_messages_between(*span) for span in (period.before, *spans))))
    before, *columns = ([row[place] for row in rows if row[place]] for place in range(1, len(days) + 2))
    return Use(
        enrolled=sum(1 for active, _before, *counts in rows if active or any(counts)),
        students=sum(1 for _active, _before, *counts in rows if any(counts)),
        students_before=len(before),
        messages_before=sum(before),
        bars=[Bar(day, sum(column), len(column)) for day, column in zip(days, columns, strict=True)],
    )


def _messages_between(start: datetime, end: datetime) -> Subquery:
    turns = Turn.objects.filter(enrolment=OuterRef("pk"), created_at__gte=start, created_at__lt=end)
    return Subquery(turns.values("enrolment").annotate(messages=Count("*")).values("messages"))


def rewards_from(course: Course, students: QuerySet[Enrolment], period: Period) -> QuerySet[Reward]:
    return Reward.objects.filter(course=course, student__in=students.values("person"), answered_at__gte=period.start)


def reactions_in(rewards: QuerySet[Reward]) -> Reactions:
    return Reactions(**rewards.aggregate(good=Count("pk", filter=Q(value=1)), bad=Count("pk", filter=Q(value=-1))))


def cost_of(course: Course, students: QuerySet[Enrolment], period: Period) -> Cost:
    theirs_or_a_jobs = Q(person__in=students.values("person")) | Q(person=None)
    charges = Charge.objects.filter(theirs_or_a_jobs, course=course, created_at__gte=period.start)
    tokens = Coalesce(Sum("input_tokens") + Sum("output_tokens"), 0)
    return Cost(**charges.aggregate(tokens=tokens, money=Sum("cost", default=Decimal(0))))
