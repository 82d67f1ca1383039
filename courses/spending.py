"""What model calls cost, against a course's and a site's monthly caps. A month starts at the site's midnight."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db.models import QuerySet, Sum
from django.utils import timezone

from courses.models import Charge, Course, ModelPrice, Site
from storage.prepared import prepared

WARNING_SHARE = Decimal("0.8")
SETTLED_SECONDS = 120  # a charge this old has been committed

Payer = Course | Site
_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Budget:
    spent: Decimal
    cap: Decimal
    is_sites: bool = False

    @property
    def is_low(self) -> bool:
        return self.spent >= WARNING_SHARE * self.cap

    @property
    def is_used_up(self) -> bool:
        return self.spent >= self.cap

    @property
    def percent(self) -> int:
        return 100 if self.is_used_up else int(100 * self.spent / self.cap)


def month_began(payer: Payer) -> datetime:
    site = payer if isinstance(payer, Site) else payer.site
    today = timezone.now().astimezone(ZoneInfo(site.time_zone))
    return datetime(today.year, today.month, 1, tzinfo=today.tzinfo)


def spent_this_month(payer: Payer) -> Decimal:
    """Previews, staff's own turns, stopped ones and jobs count too."""
    return _spent(payer, month_began(payer), _END_OF_TIME)


def budget_of(payer: Payer) -> Budget | None:
    """None, and no query, without a cap."""
    if payer.monthly_cap is None:
        return None
    return Budget(spent_this_month(payer), payer.monthly_cap, isinstance(payer, Site))


def budgets_now(course: Course) -> list[Budget]:
    """The course's and its site's, where they have caps. Quick enough for every turn, however long the month."""
    payers: list[Payer] = [course, course.site]
    return [budget for payer in payers if (budget := budget_now(payer))]


def budget_now(payer: Payer) -> Budget | None:
    """The sum of the older charges is kept for two minutes, and only the newest are read each time."""
    if payer.monthly_cap is None:
        return None
    began, period = month_began(payer), int(timezone.now().timestamp()) // SETTLED_SECONDS
    settled_at = max(began, datetime.fromtimestamp((period - 1) * SETTLED_SECONDS, UTC))
    key = f"spent:{type(payer).__name__}:{payer.pk}:{began.timestamp()}:{period}"
    settled = cache.get_or_set(key, lambda: _spent(payer, began, settled_at), SETTLED_SECONDS) or Decimal(0)
    return Budget(settled + _spent(payer, settled_at, _END_OF_TIME), payer.monthly_cap, isinstance(payer, Site))


def is_capped(course: Course) -> bool:
    return any(budget.is_used_up for budget in budgets_now(course))


def cost_of(tallies: Iterable[Mapping[str, tuple[int, int]]]) -> Decimal:
    """From each model's input and output tokens. A model without a price costs nothing."""
    used = [entry for tally in tallies for entry in tally.items()]
    prices = {price.model: price for price in _prices()} if used else {}
    return sum((prices[model].of(*tokens) for model, tokens in used if model in prices), Decimal(0))


def dearest(input_tokens: int, output_tokens: int) -> Decimal:
    return max((price.of(input_tokens, output_tokens) for price in _prices()), default=Decimal(0))


def _spent(payer: Payer, since: datetime, until: datetime) -> Decimal:
    sums = _spent_by_site if isinstance(payer, Site) else _spent_by_course
    return sum(sums(payer.pk, since, until), Decimal(0))


@prepared
def _spent_by_course(course_id: int, since: datetime, until: datetime) -> QuerySet[Charge, Decimal]:
    return _sums(Charge.objects.filter(course=course_id), since, until)


@prepared
def _spent_by_site(site_id: int, since: datetime, until: datetime) -> QuerySet[Charge, Decimal]:
    return _sums(Charge.objects.filter(course__site=site_id), since, until)


def _sums(charges: QuerySet[Charge], since: datetime, until: datetime) -> QuerySet[Charge, Decimal]:
    by_course = charges.filter(created_at__gte=since, created_at__lt=until).values("course")
    return by_course.annotate(spent=Sum("cost")).values_list("spent", flat=True)


@prepared
def _prices() -> QuerySet[ModelPrice]:
    return ModelPrice.objects.all()
