"""The job that ends or reopens a course by its date, and erases what is due."""

from courses.models import Course, Site
from orchestrator.engine import Flow, Node, Step
from orchestrator.jobs.report import Report
from orchestrator.study import checkpoint_of
from orchestrator.term.ending import erase_due, follow_end_date
from storage.leases import Lease


def follow_date(course: Course, report: Report, step: Step) -> None:
    step.decision = "The course has ended." if follow_end_date(course) else "The course is open."
    report.result(step.decision)


def erase(course: Course, report: Report, lease: Lease, step: Step) -> None:
    step.decision = f"Enrolments erased: {erase_due(course, checkpoint_of(lease, step)):,}."
    report.result(step.decision)


TERM = Flow(
    name="term",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={"end date": Node(follow_date, timeout=900, then="erase"), "erase": Node(erase, timeout=4 * 3600)},
)
