"""Ways to narrow the list of runs. None is by student or group, which would undo the pseudonyms."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from console.policy import words
from orchestrator.models import Outcome, Run

SLOW_SECONDS = 10


def _by_turn(column: str, heading: StrOrPromise, labels: words.Labels) -> type[admin.SimpleListFilter]:
    class Filter(admin.SimpleListFilter):
        title, parameter_name = heading, column

        def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, StrOrPromise]]:
            return list(labels.items())

        def queryset(self, request: HttpRequest, runs: QuerySet[Run]) -> QuerySet[Run]:
            return runs.filter(**{f"turn__{column}": self.value()}) if self.value() else runs

    return Filter


class OnlyFilter(admin.SimpleListFilter):
    title, parameter_name = _("special cases"), "only"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, StrOrPromise]]:
        slow = _("Slower than %(seconds)s seconds") % {"seconds": SLOW_SECONDS}
        return [("slow", slow), ("previews", _("My previews"))]

    def queryset(self, request: HttpRequest, runs: QuerySet[Run]) -> QuerySet[Run]:
        if self.value() == "previews":
            return runs.filter(turn__enrolment__previewer__console_user=request.user.pk)
        return runs.filter(duration_ms__gt=1000 * SLOW_SECONDS) if self.value() == "slow" else runs


TURN_FILTERS = [
    _by_turn("intent", _("kind of question"), words.INTENTS),
    _by_turn("basis", _("why this way"), words.BASES),
    _by_turn("outcome", _("kind of reply"), {outcome.value: outcome.label for outcome in Outcome}),
    _by_turn("strategy", _("way of teaching"), words.STRATEGIES),
]
