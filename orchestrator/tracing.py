"""The flow that fits a course's mastery model."""

from courses.models import Course, Site
from learners.mastery.refitting import refit
from orchestrator.engine import Flow, Node, Step
from orchestrator.jobs.report import Report
from storage.leases import Lease


def fit(course: Course, report: Report, lease: Lease, step: Step) -> None:
    step.decision = refit(course, lease.write)
    report.result(step.decision)


TRACING = Flow(
    name="tracing",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={"fit": Node(fit, timeout=3600)},
)
