"""What the evaluations of a course share: their options, progress and output."""

import logging
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from courses.models import Course
from ela.management.base import ElaCommand, add_site_option, find_course
from orchestrator.evaluation import EvaluationFailed, Origin, Progress, Report, Request, read_questions
from orchestrator.evaluation.details import details_csv
from orchestrator.evaluation.question_file import MAX_BYTES, QuestionFile
from orchestrator.evaluation.tables import as_text

_SECONDS_BETWEEN_LINES = 5


def model_name(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("needs a model's name")
    return text.strip()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("course")
    parser.add_argument("--questions", type=Path, metavar="FILE", help="your own: CSV, JSON lines, or one a line")
    parser.add_argument(
        "--only", action="append", choices=[origin.value for origin in Origin], help="ask just this set; repeatable"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="ask at most N questions of each set")
    parser.add_argument("--seed", type=int, default=0, help="another seed draws another sample")
    parser.add_argument(
        "--examiner", type=model_name, metavar="MODEL", help="the chat model that writes questions (`none`: code does)"
    )
    parser.add_argument("--rewrite", action="store_true", help="replace the sample's stored questions with new ones")
    parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
    parser.add_argument("--details", type=Path, metavar="CSV", help="write a row for each question to this file")
    add_site_option(parser)


def run(
    evaluate: Callable[[Course, Request, Progress], Report], command: ElaCommand, options: dict[str, Any], **more: Any
) -> None:
    _check(options)
    course = find_course(options["course"], options["site"])
    logging.disable(logging.ERROR)  # the flows would log each failure that the report holds
    try:
        request = Request(
            own=_read(options["questions"]) if options["questions"] else None,
            origins=frozenset(map(Origin, options["only"] or Origin)),
            sample=options["sample"],
            seed=options["seed"],
            examiner=options["examiner"] or "",
            rewrite=options["rewrite"],
            **more,
        )
        report = evaluate(course, request, ProgressLines(command))
    except EvaluationFailed as error:
        raise CommandError(str(error)) from error
    finally:
        logging.disable(logging.NOTSET)
    command.stdout.write(report.model_dump_json() if options["json"] else as_text(report))
    if path := options["details"]:
        try:
            path.write_bytes(details_csv(report))
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    if report.failed:
        raise CommandError(" ".join(report.failed))


def _check(options: dict[str, Any]) -> None:
    """Before a run that may take minutes."""
    questions, details = options["questions"], options["details"]
    if options["sample"] is not None and options["sample"] < 1:
        raise CommandError("--sample must be at least 1.")
    if Origin.OWN in (options["only"] or ()) and not questions:
        raise CommandError("--only own needs --questions FILE.")
    if details and (details.is_dir() or not details.parent.is_dir()):
        raise CommandError(f"--details needs a file in a folder that exists, and {details} is not one.")
    if details and questions and details.resolve() == questions.resolve():
        raise CommandError(f"--details would overwrite your questions in {questions}.")


def _read(path: Path) -> QuestionFile:
    try:
        with path.open("rb") as file:
            return read_questions(path.name, file.read(MAX_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error


class ProgressLines:
    """A line when a stage starts, and then one every few seconds."""

    def __init__(self, command: ElaCommand) -> None:
        self._command = command
        self._stage, self._printed_at = "", 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage or time.monotonic() - self._printed_at > _SECONDS_BETWEEN_LINES:
            self._stage, self._printed_at = stage, time.monotonic()
            self._command.progress(f"{stage}: {min(done + 1, total)} of {total}" if total > 1 else stage)
