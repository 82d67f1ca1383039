"""The two evaluations: gather the questions, put them to the tutor, and score what comes back."""

from dataclasses import replace

from courses.models import Course
from inference.embedding import Embedder
from inference.errors import ModelError
from inference.models import embedder, is_local_chat_model
from orchestrator.engine import Flow, Node, Runner
from orchestrator.evaluation import answers, retrieval
from orchestrator.evaluation.cases import Cases, off_topic_cases, own_cases
from orchestrator.evaluation.generating import generated_cases
from orchestrator.evaluation.material import CourseMaterial
from orchestrator.evaluation.report import EvaluationFailed, Report
from orchestrator.evaluation.request import Progress, Request

# Questions from each origin. The built-in chat model takes some 20 seconds a call.
PASSAGE_QUESTIONS, PASSAGE_QUESTIONS_LOCALLY = 200, 40
ANSWERS, ANSWERS_LOCALLY = 40, 10


def _read_material(course: Course) -> CourseMaterial:
    return CourseMaterial(course)


def _load_embedder() -> Embedder:
    return embedder()


def _generate(course: Course, request: Request, material: CourseMaterial, progress: Progress) -> Cases:
    usual = PASSAGE_QUESTIONS_LOCALLY if is_local_chat_model(request.examiner) else PASSAGE_QUESTIONS
    return generated_cases(course, request, material, progress, request.sample or usual)


def _gather(generated: Cases, own: Cases, off_topic: Cases) -> Cases:
    parts = generated, own, off_topic
    cases = Cases([found for part in parts for found in part.sets], [note for part in parts for note in part.notes])
    if not cases.sets:
        raise EvaluationFailed("There are no questions to ask. Give a file of your own.")
    return cases


_TOOLS: dict[str, type] = {"course": Course, "request": Request, "progress": Progress}
_QUESTIONS = {
    "material": Node(_read_material, gives="material", then="embedder"),
    "embedder": Node(_load_embedder, gives="embedder", then="own"),
    "own": Node(own_cases, gives="own", then="generate"),
    "generate": Node(_generate, gives="generated", then="off-topic"),
    "off-topic": Node(off_topic_cases, gives="off_topic", then="gather"),
    "gather": Node(_gather, gives="cases", then="ask"),
}

RETRIEVAL = Flow(
    name="retrieval evaluation",
    tools=_TOOLS,
    nodes={
        **_QUESTIONS,
        "ask": Node(retrieval.search_every_way, gives="report", then="embedding models"),
        "embedding models": Node(retrieval.compare_embedders, gives="report"),
    },
)

ANSWERING = Flow(
    name="answer evaluation",
    tools=_TOOLS,
    nodes={
        **_QUESTIONS,
        "ask": Node(answers.ask_every_model, gives="sittings", then="score"),
        "score": Node(answers.score_answers, gives="report"),
    },
)


def evaluate_retrieval(course: Course, request: Request, progress: Progress) -> Report:
    """Raises `EvaluationFailed`."""
    return _run(RETRIEVAL, course, request, progress)


def evaluate_answers(course: Course, request: Request, progress: Progress) -> Report:
    """Raises `EvaluationFailed`."""
    is_slow = any(is_local_chat_model(name) for name in (*request.models, request.judge) if name is not None)
    sample = request.sample or (ANSWERS_LOCALLY if is_slow else ANSWERS)
    return _run(ANSWERING, course, replace(request, sample=sample), progress)


def _run(flow: Flow, course: Course, request: Request, progress: Progress) -> Report:
    try:
        report: Report = Runner(flow).run(course=course, request=request, progress=progress)["report"]
    except ModelError as error:  # the nodes deal with every other model
        raise EvaluationFailed(f"The embedding model failed. {error}") from error
    return report
