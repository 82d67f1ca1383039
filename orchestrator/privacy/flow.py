"""The daily job that lets a site's personal data expire."""

from courses.models import Site
from orchestrator.engine import Flow, Node, Step
from orchestrator.jobs.report import Report
from orchestrator.privacy.retention import expire
from orchestrator.study import checkpoint_of
from storage.leases import Lease


def delete_expired(site: Site, report: Report, lease: Lease, step: Step) -> None:
    step.decision = f"Expired data was deleted. Enrolments erased: {expire(site, checkpoint_of(lease, step)):,}."
    report.result(step.decision)


RETENTION = Flow(
    name="retention",
    tools={"site": Site, "report": Report, "lease": Lease},
    nodes={"expire": Node(delete_expired, timeout=4 * 3600)},
)
