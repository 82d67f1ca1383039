"""A report's every question, as CSV that a spreadsheet opens safely."""

import csv
import io

from orchestrator.evaluation.report import Measure, Report

_FORMULA_MARKS = ("=", "+", "-", "@")


def details_csv(report: Report) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    rows = [
        (found.kind, column.name, trial)
        for found in report.sets
        for column in (*found.columns, *found.embedders)
        for trial in column.trials
    ]
    measures = [measure for measure in Measure if any(measure in trial.scores for *_, trial in rows)]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["set", "tested", "question", *measures, "problem", "expected", "found", "reference", "answer"])
    for kind, name, trial in rows:
        scores = [round(trial.scores[measure], 3) if measure in trial.scores else "" for measure in measures]
        problem = f"Failed: {trial.failure}" if trial.failure else trial.problem
        texts = problem, " | ".join(trial.expected), " | ".join(trial.found), trial.reference, trial.answer
        writer.writerow([kind, _inert(name), _inert(trial.question), *scores, *map(_inert, texts)])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA_MARKS) else text
