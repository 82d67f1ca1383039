"""The flow that prepares a course's material ahead of any question."""

from collections.abc import Callable
from functools import partial

from django.conf import settings

from agents.cartographer import surveyor
from agents.quizmaster import from_definition, passage_writer
from agents.referee import Referee
from courses.models import Course, Site
from courses.spending import is_capped
from domain.vocabulary import Language
from inference.errors import ModelError
from inference.models import chat_model, embedder, embedder_if_ready, has_chat_endpoint
from knowledge.conflicts import find_conflicts, judge_conflicts
from knowledge.graph import build_graph, improve_graph
from knowledge.ingest import refresh_vectors
from learners.graded import study_work
from learners.items import commission_items, map_items, refresh_items
from orchestrator.engine import Flow, Node, Step, Switch
from orchestrator.jobs.report import Report, reason_for
from orchestrator.sync.results import map_quiz_questions
from storage.leases import Lease

# The runner renews the lease only while it waits for a node that has a timeout.
slow_node = partial(Node, timeout=4 * 3600)


def embed(course: Course, report: Report, step: Step) -> None:
    try:
        if count := refresh_vectors(course, embedder(), lambda done, total: step.stop_if_abandoned()):
            report.progress(f"Documents embedded: {count}")
    except ModelError as error:
        report.gap(f"New material is found by its words alone until it can be embedded: {error}")


def study_graded_work(course: Course, report: Report, lease: Lease, step: Step) -> None:
    try:
        step.decision = f"works: {study_work(course, embedder_if_ready(), checkpoint_of(lease, step))}"
    except ModelError as error:
        study_work(course, None, checkpoint_of(lease, step))
        report.gap(f"Graded work is recognised by its words alone until it can be embedded: {error}")


def map_concepts(course: Course, report: Report, lease: Lease, step: Step) -> None:
    step.decision = str(build_graph(course, embedder_if_ready(), checkpoint_of(lease, step)))
    report.result(step.decision)


def prepare_questions(course: Course, lease: Lease, step: Step) -> None:
    refresh_items(course, from_definition, checkpoint_of(lease, step))
    map_items(course, embedder_if_ready(), checkpoint_of(lease, step))
    step.decision = f"questions: {course.items.filter(retired=False).count()}"


def compare_sources(course: Course, report: Report, lease: Lease, step: Step) -> None:
    step.decision = str(find_conflicts(course, embedder_if_ready(), checkpoint_of(lease, step)))
    report.result(step.decision)


def may_ask_model(course: Course, report: Report, lease: Lease) -> str:
    if course.simulated or not (settings.BACKGROUND_CALLS and has_chat_endpoint()) or is_capped(course):
        return "no model"
    if report.is_awaited:
        lease.write(again=True)
        return "left to a worker"
    return "ask"


def ask_cartographer(course: Course, lease: Lease, step: Step) -> int:
    """Returns the calls that are left."""
    ask = surveyor(chat_model("cartographer"), step.usage, Language(course.language))
    calls = improve_graph(course, embedder_if_ready(), ask, settings.BACKGROUND_CALLS // 2, checkpoint_of(lease, step))
    step.decision = f"calls: {calls}"
    return int(settings.BACKGROUND_CALLS) - calls


def ask_referee(course: Course, calls_left: int, lease: Lease, step: Step) -> int:
    """Returns the calls that are left, which are at least a quarter of the budget."""
    referee = Referee(chat_model("referee"), step.usage, Language(course.language))
    calls = judge_conflicts(course, referee, calls_left - settings.BACKGROUND_CALLS // 4, checkpoint_of(lease, step))
    step.decision = f"calls: {calls}"
    return calls_left - calls


def ask_quizmaster(course: Course, last_calls: int, lease: Lease, step: Step) -> None:
    prepare_questions(course, lease, step)  # the cartographer may have added concepts
    write = passage_writer(chat_model("quizmaster"), step.usage)
    step.decision = f"calls: {commission_items(course, write, last_calls, checkpoint_of(lease, step))}"


def note_failure(error: Exception, report: Report) -> None:
    report.gap(f"The chat model failed: {error}" if isinstance(error, ModelError) else reason_for(error))


def checkpoint_of(lease: Lease, step: Step) -> Callable[[], None]:
    def checkpoint() -> None:
        step.stop_if_abandoned()
        lease.write()

    return checkpoint


STUDY = Flow(
    name="study",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={
        "embed": slow_node(embed, then="graded work"),
        "graded work": slow_node(study_graded_work, then="concepts"),
        "concepts": slow_node(map_concepts, then="questions"),
        "questions": slow_node(prepare_questions, then="quiz map"),
        "quiz map": slow_node(map_quiz_questions, then="conflicts"),
        "conflicts": slow_node(compare_sources, then="model"),
        "model": Switch(may_ask_model, cases={"ask": "cartographer", "left to a worker": None, "no model": None}),
        "cartographer": slow_node(ask_cartographer, gives="calls_left", on_error="failed", then="new quiz map"),
        "new quiz map": slow_node(map_quiz_questions, then="referee"),
        "referee": slow_node(ask_referee, gives="last_calls", on_error="failed", then="quizmaster"),
        "quizmaster": slow_node(ask_quizmaster, on_error="failed"),
        "failed": Node(note_failure),
    },
)
