"""The stretch of time that the overview is about. Days are the site's."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil

from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Enrolment

CHOICES = {"7": _("Last 7 days"), "30": _("Last 30 days"), "all": _("All time")}
MOST_BARS = 30


def midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


@dataclass(frozen=True)
class Period:
    key: str
    days: int

    @property
    def first_day(self) -> date:
        return timezone.localdate() - timedelta(self.days - 1)

    @property
    def start(self) -> datetime:
        return midnight(self.first_day)

    @property
    def before(self) -> tuple[datetime, datetime]:
        """Up to the same time of day, as today is not over."""
        return self.start - timedelta(self.days), timezone.now() - timedelta(self.days)

    @property
    def days_a_bar(self) -> int:
        return 1 if self.days <= MOST_BARS else 7 * ceil(self.days / (7 * MOST_BARS))

    @property
    def bar_starts(self) -> list[date]:
        return [self.first_day + timedelta(day) for day in range(0, self.days, self.days_a_bar)]


def period_named(key: str, students: QuerySet[Enrolment]) -> Period:
    if key != "all":
        return Period(key, int(key)) if key in CHOICES else Period("7", 7)
    first = students.aggregate(first=Min("turns__created_at"))["first"]
    return Period(key, max(7, (timezone.localdate() - timezone.localdate(first)).days + 1))
