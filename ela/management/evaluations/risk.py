import csv
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand
from learners.risk.oulad import FILES, read_folder
from learners.risk.trial import Case, NothingToFit, Prediction, cases_on, figures, measurable, predict
from learners.tables import TableError

HELP = "Measure how well the risk model foretells failing or withdrawing, from what was known on one day."
NEEDS_DATABASE = False
LAST_DAY = 10_000


def add_arguments(parser: ArgumentParser) -> None:
    files = "a folder with OULAD's students, student_assessments, assessments and courses, as .csv or .csv.gz"
    parser.add_argument("--train", required=True, type=Path, metavar="DIR", help=f"to fit on: {files}")
    parser.add_argument("--test", required=True, type=Path, metavar="DIR", help="to predict; outcomes are optional")
    parser.add_argument("--day", required=True, type=int, metavar="N", help="counted from the start of each course")
    parser.add_argument("--predictions", type=Path, metavar="CSV", help="the risk of every enrolment in the test")


def run(command: ElaCommand, options: dict[str, Any]) -> None:
    day, output, folders = options["day"], options["predictions"], (options["train"], options["test"])
    if not 0 <= day <= LAST_DAY:
        raise CommandError(f"--day counts from the start of the course: give 0 to {LAST_DAY:,}.")
    if output and output.resolve() in {(folder / name).resolve() for folder in folders for name in FILES}:
        raise CommandError(f"The predictions would overwrite {output}. Name another file.")
    try:
        train, test = (cases_on(day, read_folder(folder, day, command.progress)) for folder in folders)
    except TableError as error:
        raise CommandError(str(error)) from None
    if odd := _odd_result(train):
        raise CommandError(f"In {options['train']}, {odd}")
    try:
        predictions = predict(train, test)
    except NothingToFit:
        raise CommandError(
            f"To fit on {options['train']}, the 'final_result' of its students still registered on day {day} "
            "must include both passes and failures or withdrawals."
        ) from None
    for warning in _warnings(train, test):
        command.progress(warning)

    if output:
        _write(output, predictions)
    fitted = sum(case.can_be_judged and case.facts.is_enough for case in train)
    unknown = sum(not case.facts.is_enough for case in test)
    command.stdout.write(f"Day {day}. Fitted on {fitted:,} enrolments.")
    command.stdout.write(f"Predicted {len(test):,}; with too little evidence, so given the base rate: {unknown:,}.")
    measured = measurable(predictions)
    nothing = "Nothing to measure: no enrolment has a known outcome, is still registered and has work due."
    command.stdout.write(figures(measured) if measured else nothing)


def _odd_result(cases: list[Case]) -> str:
    rows = [case.registration for case in cases]
    if odd := [(row.line, row.result[:40]) for row in rows if row.result and row.failed_or_left is None]:
        line, result = min(odd)
        return f"line {line} of the students has the result {result!r}; write Pass, Distinction, Fail or Withdrawn."
    return ""


def _warnings(train: list[Case], test: list[Case]) -> list[str]:
    warnings = []
    if shared := {case.registration.student for case in train} & {case.registration.student for case in test}:
        warnings.append(f"Students in both folders: {len(shared):,}. The figures do not show how it does on new ones.")
    if odd := _odd_result(test):
        warnings.append(f"In the test, {odd} Such rows are predicted but not measured.")
    return warnings


def _write(path: Path, predictions: list[Prediction]) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(["code_module", "code_presentation", "id_student", "risk"])
            for case, risk, _ in sorted(predictions, key=lambda each: each.case.registration.line):
                row = case.registration
                writer.writerow([row.module, row.presentation, row.student, f"{risk:.6f}"])
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
