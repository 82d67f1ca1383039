from argparse import ArgumentParser
from typing import Any

from ela.management.base import ElaCommand
from ela.management.evaluations import EVALUATIONS


class Command(ElaCommand):
    help = "Measure the tutor."
    needs_database = False  # each evaluation says whether it does

    def add_arguments(self, parser: ArgumentParser) -> None:
        subjects = parser.add_subparsers(dest="subject", required=True, metavar="WHAT")
        for name, evaluation in EVALUATIONS.items():
            subparser = subjects.add_parser(name, help=evaluation.HELP, description=evaluation.HELP)
            subparser.print_usage = parser.print_usage  # type: ignore[method-assign]
            evaluation.add_arguments(subparser)

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.needs_database = EVALUATIONS[options["subject"]].NEEDS_DATABASE
        return super().execute(*args, **options)

    def handle(self, *, subject: str, **options: Any) -> None:
        EVALUATIONS[subject].run(self, options)
