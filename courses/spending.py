"""What a course's model calls cost, against its monthly cap. A month starts at midnight in the site's time zone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, Sum
from django.utils import timezone

from courses.models import Course, ModelPrice
from storage.prepared import prepared

WARNING_SHARE = Decimal("0.8")


@dataclass(frozen=True)
class Budget:
    spent: Decimal
    cap: Decimal

    @property
    def is_low(self) -> bool:
        return self.spent >= WARNING_SHARE * self.cap

    @property
    def is_used_up(self) -> bool:
        return self.spent >= self.cap

    @property
    def percent(self) -> int:
        return 100 if self.is_used_up else int(100 * self.spent / self.cap)


def month_began(course: Course) -> datetime:
    today = timezone.now().astimezone(ZoneInfo(course.site.time_zone))
    return datetime(today.year, today.month, 1, tzinfo=today.tzinfo)


def spent_this_month(course: Course) -> Decimal:
    """Previews, staff's own turns, stopped ones and jobs count too."""
    charges = course.charges.filter(created_at__gte=month_began(course))
    return Decimal(charges.aggregate(spent=Sum("cost", default=0))["spent"])


def budget_of(course: Course) -> Budget | None:
    """None, and no query, for a course without a cap."""
    return None if course.monthly_cap is None else Budget(spent_this_month(course), course.monthly_cap)


def cost_of(tallies: Iterable[Mapping[str, tuple[int, int]]]) -> Decimal:
    """From each model's input and output tokens. A model without a price costs nothing."""
    used = [entry for tally in tallies for entry in tally.items()]
    prices = {price.model: price for price in _prices()} if used else {}
    return sum((prices[model].of(*tokens) for model, tokens in used if model in prices), Decimal(0))


@prepared
def _prices() -> QuerySet[ModelPrice]:
    return ModelPrice.objects.all()
