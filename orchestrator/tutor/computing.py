"""Nodes that work out a student's mathematics, or run their Python, before anything is said about it."""

import re
from dataclasses import dataclass, field, replace
from uuid import UUID

from pydantic import SecretStr

from agents import ethical
from agents.analytical import reporting as on_programs
from agents.technical import reporting as on_maths
from agents.technical.spotting import problem_in
from agents.translator import Detection
from domain.maths import Calculation, Operation, Problem
from domain.programs import PythonRun, fenced_python, python_in
from domain.scaffolding import Scaffold
from domain.text import fold
from domain.vocabulary import Intent, Language
from knowledge.readers.source import SourceFile
from orchestrator.engine import Step
from orchestrator.models import Outcome, Turn
from orchestrator.models.attachments import AttachmentContent
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.understanding import Question
from toolbox import sandbox
from toolbox.builtin.maths import calculate_all
from toolbox.builtin.python import run_python

_LESSONS = (Intent.CONCEPTUAL, Intent.PROCEDURAL)
_TYPED = "3"  # serves as a name, a whole number and a decimal
_MOST_TYPED = 20
_WANTS_FEEDBACK = re.compile(
    r"\b(?:my|wrong|why|fail\w*|errors?|bugs?|fix|crash\w*|check|review|run|(?:not|n.?t) work\w*"
    r"|mi|mal|por ?que|fall\w+|arregl\w+|corri[gj]\w+|revis\w+|ejecut\w+|no funciona)\b"
)


@dataclass(frozen=True)
class Task:
    problem: Problem | None = None
    code: str = ""
    file_id: UUID | None = None  # of an attached program


@dataclass(frozen=True)
class Computed:
    """Secret, as a program may come from a file, whose text stays out of the run's trace."""

    shown: list[SecretStr] = field(default_factory=list)  # to the student, before all else
    for_model: SecretStr = field(default_factory=lambda: SecretStr(""))
    calculation: Calculation | None = None
    error_name: str = ""  # one of Python's own

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph.get_secret_value() for paragraph in self.shown]


def find_task(
    message: str,
    question: Question,
    detection: Detection,
    turn: Turn,
    step: Step,
    graded: Graded | None = None,
    attached: Attached | None = None,
) -> Task | None:
    """By patterns alone, so that other turns pay nothing."""
    task = _task_in(message, detection.language) or (question.follow_up and _task_in(question.text, detection.language))
    files = attached.readable if attached and question.about_a_file else []
    programs = [file.id for file in files if file.name.get_secret_value().lower().endswith((".py", ".ipynb"))]
    task = task or (Task(file_id=programs[0]) if programs else None)
    if task is None:
        return None
    course = turn.enrolment.course
    if graded and graded.is_limited:
        step.decision = "graded work"
    elif not (course.maths_tool if task.problem else course.python_tool):
        step.decision = "switched off"
    elif sandbox.why_unavailable():
        step.decision = "no sandbox"
    else:
        step.decision = "mathematics" if task.problem else "a program"
        return task
    return None


def _task_in(text: str, language: Language) -> Task | None:
    if code := python_in(text):
        return Task(code=code)
    return Task(problem) if (problem := problem_in(text, language)) else None


def any_task(task: Task | None = None) -> str:
    return "some" if task else "none"


def reframe(message: str, question: Question, detection: Detection, task: Task | None) -> Question:
    """The receiver takes a bare formula or program for small talk, a follow-up or a question about Moodle."""
    assert task
    if task.file_id or (question.follow_up and not _task_in(message, detection.language)):
        return question
    if task.problem:
        intent = Intent.REVIEW if task.problem.operation is Operation.CHECK else Intent.PROCEDURAL
    else:
        is_a_lesson = question.intent in _LESSONS and not _WANTS_FEEDBACK.search(fold(message))
        intent = question.intent if is_a_lesson else Intent.REVIEW
    borrows_a_topic = task.problem and question.query != message  # a problem is found only where it stands alone
    is_its_own = question.text == message and not question.follow_up and not borrows_a_topic
    if is_its_own and question.intent in (*_LESSONS, Intent.REVIEW):
        return replace(question, intent=intent)
    return Question(intent, message, "", message, about_a_file=question.about_a_file)


def which_tool(approach: Approach, task: Task | None = None, material: Material | None = None) -> str:
    if task is None:
        return "none"
    if task.problem is None:
        return "a program"
    will_be_asked = approach.scaffold is Scaffold.SOCRATIC and material is not None and bool(material.sources)
    return "left to the student" if will_be_asked else "mathematics"


def calculate(task: Task | None, detection: Detection, step: Step) -> Computed:
    assert task
    assert task.problem
    [found] = calculate_all([task.problem])
    step.decision = f"not verified: {found.failure}" if found.failure else "verified"
    shown = on_maths.report(task.problem, found, detection.language)
    solved = found if task.problem.operation is Operation.SOLVE else None
    return Computed([*map(SecretStr, shown)], SecretStr(on_maths.for_a_model(task.problem, found)), solved)


def run_program(task: Task | None, detection: Detection, step: Step) -> Computed:
    assert task
    code = task.code or _program_in_file(task.file_id)
    if not code.strip():
        return Computed()
    run, was_typed_to = _run_with_input_if_needed(code)
    limit = "memory use" if run.stopped is sandbox.Stop.MEMORY else run.stopped
    step.decision = f"stopped: {limit}" if limit else "it ran" if run.ok else "it failed"
    if not may_be_quoted(run):
        step.decision += "; set aside"
        return Computed([*map(SecretStr, on_programs.unquotable(detection.language))])
    shown = on_programs.report(run, detection.language)
    shown += [on_programs.on_made_up_input(_TYPED, detection.language)] if was_typed_to else []
    return Computed([*map(SecretStr, shown)], SecretStr("\n".join(shown)), error_name=on_programs.error_to_study(run))


def _run_with_input_if_needed(code: str) -> tuple[PythonRun, bool]:
    """A beginner's fault often lies past `input()`. A run is dropped if the made-up answer may be what spoiled it."""
    run = run_python(code, echo=True)
    if not run.error or run.error.kind != "EOFError":
        return run, False
    again = run_python(code, f"{_TYPED}\n" * _MOST_TYPED, echo=True)
    is_spoiled = again.stopped or (again.error and again.error.kind in ("EOFError", "ValueError"))
    return (run, False) if is_spoiled else (again, True)


def may_be_quoted(run: PythonRun) -> bool:
    """A program can print what its source hides, and the reply later goes to a model as the tutor's own words."""
    error = f"{run.error.traceback}\n{run.error.kind}: {run.error.message}" if run.error else ""
    most = 2 * on_programs.SHOWN_CHARACTERS
    text = "\n".join([run.stdout.lstrip("\n")[:most], run.stderr.lstrip("\n")[:most], error])
    return not ethical.harms_in(text) and ethical.Risk.RULE_OVERRIDE not in ethical.risks_in(text)


def _program_in_file(file_id: UUID | None) -> str:
    """All of it, where the turn holds only an excerpt."""
    assert file_id
    content = AttachmentContent.objects.select_related("attachment").get(pk=file_id)
    if content.attachment.name.lower().endswith(".py"):
        return SourceFile(bytes(content.data)).text()  # with its first blank lines, so that line numbers are true
    return re.sub(r"(?m)^[%!].*", "", fenced_python(content.text))  # a notebook's own commands are not Python


def nothing_computed(detection: Detection) -> Computed:
    return Computed([SecretStr(on_maths.unchecked(detection.language))])


def any_result(answer: Answer, computed: Computed | None = None) -> str:
    """A reply that a model writes already opens with it."""
    return "some" if computed and computed.shown and not answer.model else "none"


def add_result(answer: Answer, computed: Computed, question: Question, detection: Detection) -> Answer:
    if answer.outcome != Outcome.NOT_COVERED:
        return replace(answer, paragraphs=[*computed.paragraphs, *answer.paragraphs])
    owning_up = [on_maths.cannot_explain(detection.language)] if question.follow_up else []
    return Answer([*computed.paragraphs, *owning_up], Outcome.RULE)
