"""The site's pool of evidence. It is a running sum, so reading it costs the same however many courses lend to it."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from courses.models import Course
from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Intent
from rl.evidence import Evidence, evidence_in, pooled, to_lend
from rl.models import Policy, QValue, SharedEvidence
from storage.prepared import prepared


def lent_by_others(course: Course, intent: Intent) -> Evidence:
    rows = {row.course_id: row for row in _loan_and_pool(course.pk, course.site_id, intent)}
    pool, own = rows.get(None, SharedEvidence()), rows.get(course.pk, SharedEvidence())
    held = own.held_evidence
    return pooled(pool.evidence, adding={}, removing=own.evidence) if held is None else held


@transaction.atomic
def lend(course_id: int, intent: Intent) -> None:
    """Bring the course's part of the pool up to date with its Q-table."""
    policy = Policy.objects.select_related("course").get(pk=course_id)
    pool = _locked_pool(policy.course, intent)  # first, so that the cells read next are no older than the last loan
    lends = policy.shares_evidence and not policy.course.simulated
    cells = QValue.objects.filter(course=course_id, intent=intent) if lends else []
    own = evidence_in((row.load() for row in cells), policy.voices.get(intent, 0))
    _replace_loan(pool, policy.course, to_lend(own))


@transaction.atomic
def withdraw(course: Course) -> None:
    for intent in SharedEvidence.objects.filter(course=course).order_by("intent").values_list("intent", flat=True):
        _replace_loan(_locked_pool(course, Intent(intent)), course, {})


def hold_what_others_lend(course: Course, *, hold: bool) -> None:
    """A frozen course must not go on learning through the others."""
    SharedEvidence.objects.filter(course=course).update(held=None)
    for intent in DEFAULT_STRATEGIES if hold else ():
        held = {"held": _as_json(lent_by_others(course, intent))}
        SharedEvidence.objects.update_or_create(site_id=course.site_id, course=course, intent=intent, defaults=held)


def _locked_pool(course: Course, intent: Intent) -> SharedEvidence:
    pools = SharedEvidence.objects.select_for_update()
    return pools.get_or_create(site_id=course.site_id, course=None, intent=intent)[0]


def _replace_loan(pool: SharedEvidence, course: Course, evidence: Evidence) -> None:
    loan, _ = SharedEvidence.objects.get_or_create(site_id=course.site_id, course=course, intent=pool.intent)
    pool.figures = _as_json(pooled(pool.evidence, adding=evidence, removing=loan.evidence))
    loan.figures = _as_json(evidence)
    pool.save(update_fields=["figures"])
    loan.save(update_fields=["figures"])


def _as_json(evidence: Evidence) -> dict[str, Any]:
    return {strategy: figures.tolist() for strategy, figures in evidence.items()}


@prepared
def _loan_and_pool(course_id: int, site_id: int, intent: Intent) -> QuerySet[SharedEvidence]:
    return SharedEvidence.objects.filter(Q(course=course_id) | Q(site=site_id, course=None), intent=intent)
