import json
import logging
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand, add_site_option, find_course
from ela.management.evaluations.on_a_course import ProgressLines
from inference.models import has_chat_endpoint
from orchestrator.path_evaluation import NothingToPlan, as_text, evaluate_paths

HELP = "Measure learning paths on simulated students of a course, against baselines and with parts switched off."
NEEDS_DATABASE = True
MOST_STUDENTS = 5000
USUAL_SAMPLE = 10
LARGEST_CONSTANT = 1440


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("course")
    parser.add_argument("--students", type=int, default=200, metavar="N", help="how many to simulate")
    parser.add_argument("--seed", type=int, default=0, help="another seed draws other students")
    parser.add_argument(
        "--model-sample",
        type=int,
        metavar="N",
        help=f"the chat model plans for the first N too (default: {USUAL_SAMPLE} with an endpoint)",
    )
    parser.add_argument(
        "--load-constant", type=float, default=0, metavar="MINUTES", help="added to each student's load in CLMR"
    )
    parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
    add_site_option(parser)


def run(command: ElaCommand, options: dict[str, Any]) -> None:
    students, sample, constant = options["students"], options["model_sample"], options["load_constant"]
    if not 1 <= students <= MOST_STUDENTS:
        raise CommandError(f"--students must be from 1 to {MOST_STUDENTS}.")
    if sample is None:  # the built-in model takes minutes over each student
        sample = min(students, USUAL_SAMPLE) if has_chat_endpoint() else 0
    if not 0 <= sample <= students:
        raise CommandError(f"--model-sample must be from 0 to the number of students, {students}.")
    if not 0 <= constant <= LARGEST_CONSTANT:
        raise CommandError(f"--load-constant must be from 0 to {LARGEST_CONSTANT} minutes.")
    course = find_course(options["course"], options["site"])
    logging.disable(logging.ERROR)  # the flow would log each of a model's plans that the report counts as invalid
    try:
        report = evaluate_paths(course, students, options["seed"], sample, constant, ProgressLines(command))
    except NothingToPlan as error:
        raise CommandError(str(error)) from error
    finally:
        logging.disable(logging.NOTSET)
    command.stdout.write(json.dumps(asdict(report)) if options["json"] else as_text(report))
