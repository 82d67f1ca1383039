from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand
from learners.tables import TableError
from learners.tracing.scoring import as_text
from learners.tracing.table import read_table
from learners.tracing.trial import run_trial

HELP = "Measure how well the mastery model predicts answers, each before it is seen."
NEEDS_DATABASE = False


def add_arguments(parser: ArgumentParser) -> None:
    columns = "CSV, plain or gzipped, with the columns learner, order, skill, correct and (optionally) item"
    parser.add_argument("--train", required=True, type=Path, metavar="CSV", help=f"answers to fit on: {columns}")
    parser.add_argument("--test", required=True, type=Path, metavar="CSV", help="answers to predict")
    parser.add_argument("--predictions", type=Path, metavar="FILE", help="one probability a line, in the test's order")


def run(command: ElaCommand, options: dict[str, Any]) -> None:
    output = options["predictions"]
    if output and output.resolve() in (options["train"].resolve(), options["test"].resolve()):
        raise CommandError(f"The predictions would overwrite {output}. Name another file.")
    try:
        train, test = read_table(options["train"]), read_table(options["test"])
    except TableError as error:
        raise CommandError(str(error)) from None
    trained, tested = {row.learner for row in train}, {row.learner for row in test}
    if shared := len(trained & tested):
        command.progress(f"Learners in both files: {shared:,}. The figures do not show how it does on new learners.")
    if {row.answer.concepts for row in train}.isdisjoint(row.answer.concepts for row in test):
        command.progress("The files share no skill, so every skill keeps the default parameters.")

    trial = run_trial(train, test)

    if output:
        try:
            output.write_text("".join(f"{chance:.6f}\n" for chance in trial.predictions))
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from None
    command.stdout.write(f"Fitted on {len(train):,} answers; learners: {len(trained):,}")
    command.stdout.write(f"Predicted {len(test):,} answers; learners: {len(tested):,}\n\n{as_text(trial.scores())}")
