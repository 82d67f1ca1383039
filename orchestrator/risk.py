"""The flows that score a course's students each week, and that refit a site's risk model."""

import logging

from django.db import transaction

from courses.models import Course, Site
from learners.models.risk import RiskAlert
from learners.paths.forgetting import forget_offers
from learners.risk.alerts import alerts_in
from learners.risk.refitting import refit
from learners.risk.weekly import score_course
from orchestrator.engine import Flow, Node, Step
from orchestrator.jobs.report import Report
from orchestrator.paths import prepare_path
from storage.leases import Lease, LeaseLost

logger = logging.getLogger(__name__)


def score(course: Course, report: Report, lease: Lease, step: Step) -> None:
    step.decision = score_course(course, lease.write)
    report.result(step.decision)


def offer_paths(course: Course, report: Report, lease: Lease, step: Step) -> None:
    """The most urgent first. An alert that gets no path now is tried again at the next scoring."""
    waiting = alerts_in(Course.objects.filter(pk=course.pk)).open().filter(has_path=False).ranked()
    prepared = failed = 0
    for alert_id in list(waiting.values_list("pk", flat=True)):
        step.stop_if_abandoned()
        alert = waiting.filter(pk=alert_id).first()  # the student may have refused while others' paths were made
        try:
            prepared += alert is not None and _offer_path(alert, lease, may_ask_model=not report.is_awaited)
        except LeaseLost:
            raise
        except Exception:
            logger.exception("No path could be prepared for alert %d", alert_id)
            failed += 1
    if prepared or failed:
        step.decision = f"Paths prepared: {prepared:,}" + (f", failed: {failed:,} (see the log)." if failed else ".")
        report.result(step.decision)


def _offer_path(alert: RiskAlert, lease: Lease, may_ask_model: bool) -> bool:
    if prepare_path(alert.enrolment, lease, may_ask_model=may_ask_model) is None:
        return False
    with transaction.atomic():
        lease.write()
        if RiskAlert.objects.filter(pk=alert.pk).update(has_path=True):
            return True
        forget_offers(alert.enrolment.person_id)  # they refused while it was being planned
    return False


def fit(site: Site, report: Report, lease: Lease, step: Step) -> None:
    step.decision = refit(site, lease.write)
    report.result(step.decision)


RISK = Flow(
    name="risk",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={"score": Node(score, timeout=3600, then="paths"), "paths": Node(offer_paths, timeout=6 * 3600)},
)
RISK_REFIT = Flow(
    name="risk refit",
    tools={"site": Site, "report": Report, "lease": Lease},
    nodes={"fit": Node(fit, timeout=3600)},
)
