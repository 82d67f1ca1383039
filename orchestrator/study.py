"""The flow that prepares a course's material ahead of any question."""

from courses.models import Course, Site
from inference.errors import ModelError
from inference.models import embedder
from knowledge.ingest import refresh_vectors
from orchestrator.engine import Flow, Node, Step
from orchestrator.jobs.report import Report
from storage.leases import Lease


def embed(course: Course, report: Report, step: Step) -> None:
    try:
        if refresh_vectors(course, embedder(), lambda done, total: step.stop_if_abandoned()):
            report.progress("Embedded.")
    except ModelError as error:
        report.gap(f"New material is found by its words alone until it can be embedded: {error}")


STUDY = Flow(
    name="study",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={"embed": Node(embed, timeout=4 * 3600)},
)
