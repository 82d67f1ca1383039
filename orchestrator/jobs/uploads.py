"""The flow that indexes what teachers have uploaded."""

from courses.models import Course, Site
from knowledge.uploads import index_next_upload
from orchestrator.engine import Flow, Step
from orchestrator.jobs.report import Report
from orchestrator.study import checkpoint_of, embed, slow_node
from storage.leases import Lease


def read_uploads(course: Course, report: Report, lease: Lease, step: Step) -> None:
    while state := index_next_upload(course, checkpoint_of(lease, step)):
        report.counts[state.value] += 1


UPLOADS = Flow(
    name="uploads",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={"read": slow_node(read_uploads, then="embed"), "embed": slow_node(embed)},
)
