"""The flow behind the console's quality check: both evaluations, kept as one result."""

from django.db import transaction

from courses.models import Course, Site
from inference.models import has_chat_endpoint
from orchestrator import evaluation
from orchestrator.engine import Flow, Step
from orchestrator.jobs.report import JobFailed, Report
from orchestrator.study import slow_node
from storage.leases import Lease

CHECKS_KEPT = 10
SEARCHES = 100  # of each origin
ANSWERS, ANSWERS_LOCALLY = 20, 10


def check_search(course: Course, step: Step) -> evaluation.Report:
    """The built-in chat model writes no questions, which would keep it from students for too long."""
    request = evaluation.Request(sample=SEARCHES, examiner=_examiner())
    try:
        return evaluation.evaluate_retrieval(course, request, _progress(step))
    except evaluation.EvaluationFailed as error:
        raise JobFailed(str(error)) from error


def check_answers(course: Course, searched: evaluation.Report, report: Report, lease: Lease, step: Step) -> None:
    """If the chat model fails, what was learnt about search is kept."""
    request = evaluation.Request(
        origins=frozenset({evaluation.Origin.GENERATED}),
        sample=ANSWERS if has_chat_endpoint() else ANSWERS_LOCALLY,
        examiner=_examiner(),
    )
    answered = None
    try:
        answered = evaluation.evaluate_answers(course, request, _progress(step)).model_dump(mode="json")
    except evaluation.EvaluationFailed as error:
        report.gap(str(error))
    for found in searched.sets:
        del found.columns[1:]  # students meet only the default way of searching
    with transaction.atomic():
        lease.write()
        checks = course.quality_checks
        checks.create(retrieval=searched.model_dump(mode="json"), answers=answered)
        checks.filter(pk__in=list(checks.order_by("-pk").values_list("pk", flat=True)[CHECKS_KEPT:])).delete()


def _examiner() -> str:
    return "" if has_chat_endpoint() else "none"


def _progress(step: Step) -> evaluation.Progress:
    return lambda stage, done, total: step.stop_if_abandoned()


QUALITY = Flow(
    name="quality check",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={"search": slow_node(check_search, gives="searched", then="answers"), "answers": slow_node(check_answers)},
)
