from argparse import ArgumentParser
from typing import Any

from ela.management.base import ElaCommand
from ela.management.evaluations import on_a_course
from orchestrator.evaluation import evaluate_retrieval

HELP = "Measure how well search finds a course's material."
NEEDS_DATABASE = True


def add_arguments(parser: ArgumentParser) -> None:
    on_a_course.add_arguments(parser)
    parser.add_argument(
        "--embedder",
        action="append",
        default=[],
        type=on_a_course.model_name,
        metavar="MODEL",
        help="an embedding model to compare with the one in use (`local`: the built-in one); repeatable",
    )


def run(command: ElaCommand, options: dict[str, Any]) -> None:
    on_a_course.run(evaluate_retrieval, command, options, embedders=tuple(options["embedder"]))
