"""Prometheus metrics for the whole installation. Every web process gives the same ones.

All are gauges: rows are erased and expire, so a count of them could fall, which a counter may not.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any

import numpy as np
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ela.monitoring.condition import current_condition
from ela.monitoring.presence import ROLES
from ela.monitoring.progress import due_work
from orchestrator.models import Job, Run, Turn
from orchestrator.models.outbox import OutboxItem
from orchestrator.models.turns import Outcome
from storage.leases import OPEN_STATUSES, Status

RECENT = timedelta(minutes=5)
FAILURES_SINCE = timedelta(hours=1)
QUANTILES = (0.5, 0.95, 0.99)
_PAGE = 500
_WAITS_FROM = (("turn", Turn, "created_at"), ("job", Job, "created_at"), ("outbox", OutboxItem, "not_before"))
_RUN_COLUMNS = ("pk", "status", "attempt", "started_at", "model_calls", "input_tokens", "output_tokens")
_TURN_COLUMNS = ("turn__outcome", "turn__created_at", "turn__finished_at")


class Installation(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        condition = current_condition()
        yield GaugeMetricFamily("ela_ready", "Whether /readyz passes.", value=not condition.fault)
        yield _gauge("reachable", "Whether the service answers.", "service", condition.reachable)
        yield _gauge("stalled", "Whether work waits while none moves.", "queue", condition.stalled)
        if condition.processes is not None:
            yield _gauge("processes", "Live processes.", "role", {role: condition.processes[role] for role in ROLES})
        if condition.reachable["database"]:
            yield from _backlog()
            yield from _recent_turns()


def _backlog() -> Iterator[GaugeMetricFamily]:
    now = timezone.now()
    counts = GaugeMetricFamily("ela_open_work", "Work that is due or under way.", labels=["work", "status"])
    waits = {}
    for name, model, since in _WAITS_FROM:
        groups = due_work(model).values("status").annotate(count=Count("pk"), oldest=Min(since))
        found = {group["status"]: group for group in groups}
        for status in OPEN_STATUSES:
            counts.add_metric([name, status.value], found[status]["count"] if status in found else 0)
        waits[name] = max(0, (now - found[Status.QUEUED]["oldest"]).total_seconds()) if Status.QUEUED in found else 0
    yield counts
    yield _gauge("longest_wait_seconds", "The age of the oldest queued work.", "work", waits)
    lately = {"status": Status.FAILED, "finished_at__gt": now - FAILURES_SINCE}
    failed = {"job": Job.objects.filter(**lately).count(), "outbox": OutboxItem.objects.filter(**lately).count()}
    yield _gauge("failed_work", "Background work that failed in the last hour.", "work", failed)


def _recent_turns() -> Iterator[GaugeMetricFamily]:
    runs = list(_recent_runs())
    ended = [run for run in runs if run.status in (Run.Status.DONE, Run.Status.FAILED)]
    outcomes = Counter(run.turn__outcome for run in ended)
    by_outcome = {outcome: outcomes[outcome] for outcome in Outcome.values if outcome != Outcome.STOPPED}
    yield _gauge("recent_turns", "Turns of the last 5 minutes.", "outcome", by_outcome)
    lengths = (run.turn__finished_at - run.turn__created_at for run in ended if run.turn__finished_at)
    yield _gauge("recent_turn_seconds", "From a message to its whole reply.", "quantile", _quantiles(lengths))
    waits = (run.started_at - run.turn__created_at for run in runs if run.attempt == 1)
    yield _gauge("recent_wait_seconds", "From a message to a worker taking it.", "quantile", _quantiles(waits))
    repeats = sum(run.attempt > 1 for run in runs)
    yield GaugeMetricFamily("ela_recent_repeated_attempts", "Turns taken over from a lost worker.", value=repeats)
    calls = sum(run.model_calls for run in runs)
    yield GaugeMetricFamily("ela_recent_model_calls", "Model calls in those turns.", value=calls)
    tokens = {"input": sum(run.input_tokens for run in runs), "output": sum(run.output_tokens for run in runs)}
    yield _gauge("recent_tokens", "Tokens in those calls.", "direction", tokens)


def _recent_runs() -> Iterator[Any]:
    """Backwards along the primary key, which needs no index that each turn would have to keep up."""
    since = timezone.now() - RECENT
    newest_first = Run.objects.order_by("-pk").values_list(*_RUN_COLUMNS, *_TURN_COLUMNS, named=True)
    page: list[Any] = list(newest_first[:_PAGE])
    while recent := [run for run in page if run.started_at >= since]:
        yield from recent
        page = list(newest_first.filter(pk__lt=page[-1].pk)[:_PAGE])


def _quantiles(lengths: Iterable[timedelta]) -> dict[str, float]:
    seconds = [length.total_seconds() for length in lengths]
    return {str(share): float(np.quantile(seconds, share)) for share in QUANTILES} if seconds else {}


def _gauge(name: str, description: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"ela_{name}", description, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
