from argparse import ArgumentParser
from typing import Any

from ela.management.base import ElaCommand
from ela.management.evaluations import on_a_course
from orchestrator.evaluation import evaluate_answers

HELP = "Measure the tutor's answers on a course, with one chat model or several."
NEEDS_DATABASE = True


def add_arguments(parser: ArgumentParser) -> None:
    on_a_course.add_arguments(parser)
    parser.add_argument(
        "--model",
        action="append",
        type=on_a_course.model_name,
        help="a chat model to answer with (`none`: quote the material); repeatable; default: the one in use",
    )
    parser.add_argument(
        "--judge",
        type=on_a_course.model_name,
        metavar="MODEL",
        help="a chat model to score the answers instead of code",
    )


def run(command: ElaCommand, options: dict[str, Any]) -> None:
    on_a_course.run(evaluate_answers, command, options, models=tuple(options["model"] or [""]), judge=options["judge"])
