"""Risk on OULAD, on students that the model was not fitted on: `python -m bench.risk DATA`, with DATA/oulad."""

import json
import math
import random
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path

from learners.risk.model import DEFAULT_FILE
from learners.risk.oulad import Presentation, Registration, read_folder
from learners.risk.trial import Prediction, cases_on, cases_through_the_course, figures, fit_on, measurable, predict
from learners.tables import TableError
from learners.tracing.scoring import score

DAYS = (30, 60, 90)
FOLDS = 5
MARKING_DAYS = 14
SMALL_CLASS = 8
CREDIT = {
    "fitted_on": "A sample of the Open University Learning Analytics Dataset (OULAD). None of its rows are held here.",
    "credit": "Kuzilek, J., Hlosta, M. and Zdrahal, Z. (2017), The Open University; github.com/jakubkuzilek/oulad",
    "licence": "CC BY 4.0, https://creativecommons.org/licenses/by/4.0/",
    "made_by": "python -m bench.risk DATA --write-default",
}

Split = tuple[list[Presentation], list[Presentation]]


def only(presentation: Presentation, rows: Iterable[Registration]) -> Presentation:
    """A class of these students alone, so that not even its averages cross from one side of a split to the other."""
    registrations = {row.student: row for row in rows}
    return Presentation(presentation.length, registrations, presentation.assessments, presentation.submissions)


def splits(presentations: list[Presentation], group_of: Callable[[Registration], object]) -> list[Split]:
    """Each group is held out in turn. Its students' other enrolments are not fitted on either."""
    rows = [row for each in presentations for row in each.registrations.values()]
    found = []
    for group in sorted({group_of(row) for row in rows}, key=str):
        held_out = {row.student for row in rows if group_of(row) == group}
        train = [only(p, (r for r in p.registrations.values() if r.student not in held_out)) for p in presentations]
        test = [only(p, (r for r in p.registrations.values() if group_of(r) == group)) for p in presentations]
        found.append((train, test))
    return found


def marked_later(presentation: Presentation) -> Presentation:
    """OULAD does not say when a score was given."""
    submissions = {
        student: {key: piece._replace(marked=(piece.handed_in or 0) + MARKING_DAYS) for key, piece in work.items()}
        for student, work in presentation.submissions.items()
    }
    return Presentation(presentation.length, presentation.registrations, presentation.assessments, submissions)


def in_small_classes(presentation: Presentation) -> list[Presentation]:
    rows = list(presentation.registrations.values())
    return [only(presentation, rows[start : start + SMALL_CLASS]) for start in range(0, len(rows), SMALL_CLASS)]


def on_each_day(split: list[Split]) -> dict[int, list[Prediction]]:
    """As `ela evaluate risk` does it: one fit for each day."""
    return {
        day: [each for train, test in split for each in predict(cases_on(day, train), cases_on(day, test))]
        for day in DAYS
    }


def as_shipped(split: list[Split]) -> dict[str, dict[int, list[Prediction]]]:
    """As the default model is made: one fit for the whole course. Then under two hardships that it did not meet."""
    found: dict[str, dict[int, list[Prediction]]] = {}
    for train, test in split:
        conditions = {
            "One fit for all days": test,
            f"  marked {MARKING_DAYS} days later": [marked_later(each) for each in test],
            f"  in classes of {SMALL_CLASS}": [small for each in test for small in in_small_classes(each)],
        }
        cases = [
            (name, case) for name, classes in conditions.items() for day in DAYS for case in cases_on(day, classes)
        ]
        predictions = predict(cases_through_the_course(train), [case for _, case in cases])
        for (name, case), prediction in zip(cases, predictions, strict=True):
            found.setdefault(name, {}).setdefault(int(case.day), []).append(prediction)
    return found


def print_row(name: str, by_day: dict[int, list[Prediction]]) -> None:
    cells = []
    for predictions in map(measurable, by_day.values()):
        outcomes = [bool(each.case.registration.failed_or_left) for each in predictions]
        ours = score([each.risk for each in predictions], outcomes)
        baseline = score([each.baseline for each in predictions], outcomes)
        cells.append(f"{ours.auc or math.nan:.3f} ({baseline.auc or math.nan:.3f}) {ours.ece:.3f}")
    print(f"{name:28}{'   '.join(cells)}", flush=True)


def measure(presentations: list[Presentation], seed: int) -> None:
    students = sorted({student for each in presentations for student in each.registrations})
    random.Random(seed).shuffle(students)
    fold_of = {student: number % FOLDS for number, student in enumerate(students)}
    by_student = splits(presentations, lambda row: fold_of[row.student])
    by_day = on_each_day(by_student)
    for day, predictions in by_day.items():
        print(f"== Day {day}, {FOLDS} folds by student\n{figures(measurable(predictions))}\n")
    print(f"{'AUC (baseline) and ECE':28}{''.join(f'Day {day:<18}' for day in DAYS)}")
    print_row("By student", by_day)
    print_row("By presentation", on_each_day(splits(presentations, lambda row: row.presentation)))
    print_row("By module", on_each_day(splits(presentations, lambda row: row.module)))
    for name, row in as_shipped(by_student).items():
        print_row(name, row)


def write_default(presentations: list[Presentation]) -> None:
    if (model := fit_on(cases_through_the_course(presentations))) is None:
        raise SystemExit("There is nothing to fit on.")
    coefficients = {name: round(value, 3) for name, value in model.coefficients.items() if value}
    enrolments = sum(len(each.registrations) for each in presentations)
    DEFAULT_FILE.write_text(
        json.dumps(CREDIT | {"enrolments": enrolments, "coefficients": coefficients}, indent=2) + "\n"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write-default", action="store_true", help=f"fit {DEFAULT_FILE.name} instead of measuring")
    options = parser.parse_args()
    try:
        presentations = read_folder(options.data / "oulad", until=math.inf)
    except TableError as error:
        parser.error(str(error))
    if options.write_default:
        write_default(presentations)
    else:
        measure(presentations, options.seed)


if __name__ == "__main__":
    main()
