import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from learners.risk.oulad import read_folder
from learners.risk.trial import cases_on
from tests.risk.support import made_up_tables, write_folder


@pytest.fixture
def evaluate(tmp_path):
    train = write_folder(tmp_path / "train", made_up_tables(1000), ".csv.gz")

    def run(tables, day=60, train=train, **saved):
        test = write_folder(tmp_path / f"test{len(list(tmp_path.iterdir()))}", tables, **saved)
        out, path = StringIO(), tmp_path / "risks.csv"
        arguments = [f"--train={train}", f"--test={test}", f"--day={day}", f"--predictions={path}"]
        call_command("evaluate", "risk", *arguments, stdout=out, stderr=out)
        return out.getvalue(), path.read_text().splitlines()

    return run


@pytest.fixture
def tables():
    return made_up_tables(5000)


def test_it_predicts_everyone_and_measures_those_still_registered_with_work_due(evaluate, tables):
    report, rows = evaluate(tables)

    staying = [row for row in tables["students"][:120] if row["date_unregistration"] not in (10, 60)]
    assert rows[0] == "code_module,code_presentation,id_student,risk"
    assert [row.split(",")[2] for row in rows[1:]] == [str(row["id_student"]) for row in tables["students"]]
    assert f"Measured on {len(staying)} enrolments" in report
    assert "so given the base rate: 5." in report
    assert float(re.search(r"ELA +(\S+)", report)[1]) > 0.85
    assert all(word in report for word in ("Baseline", "ECE", "Brier", "Calibration", "Precision", "Recall"))


def test_neither_outcomes_nor_anything_after_the_day_changes_a_prediction(evaluate, tables):
    _, expected = evaluate(tables)

    for row in tables["students"]:
        row |= {"final_result": "Hidden", "date_unregistration": 5}
    for row in tables["student_assessments"]:
        row["score"] = row["score"] if row["date_submitted"] <= 60 else -1
    assert evaluate(tables)[1] == expected

    for row in tables["students"]:
        del row["final_result"], row["date_unregistration"]
    tables["student_assessments"] = [row for row in tables["student_assessments"] if row["date_submitted"] <= 60]
    tables["assessments"] = [row for row in tables["assessments"] if (row["date"] or 999) <= 60]
    report, rows = evaluate(tables)
    assert rows == expected
    assert "Nothing to measure" in report


def test_submissions_of_strangers_are_counted_aloud_and_change_nothing(evaluate, tables):
    _, expected = evaluate(tables)
    tables["student_assessments"].insert(0, tables["student_assessments"][0] | {"id_student": 1})

    report, rows = evaluate(tables)

    assert rows == expected
    assert "no known enrolment or assessment: 1, from line 2" in report


def test_before_anything_is_due_everyone_gets_the_base_rate(evaluate, tables):
    _, rows = evaluate(tables, day=0)

    failed = sum(row["final_result"] != "Pass" for row in made_up_tables(1000)["students"])
    assert {row.split(",")[3] for row in rows[1:]} == {f"{failed / 125:.6f}"}


def test_banked_work_is_handed_in_but_neither_early_nor_late(tmp_path, tables):
    banked = {"id_assessment": 4000, "id_student": 5000, "date_submitted": -1, "is_banked": 1, "score": 80}
    folder = write_folder(tmp_path / "banked", tables | {"student_assessments": [banked]})

    facts = cases_on(60, read_folder(folder, until=60))[0].facts

    assert ([piece.score for piece in facts.marked], facts.timed) == ([0.8], [])


def test_a_spreadsheets_copy_gives_the_same_result(evaluate, tables):
    expected = evaluate(tables)

    def respelt(value):
        return "?" if value == "" else value if isinstance(value, str) else f"{value:.2f}".replace(".", ",")

    saved = {
        name: [{column.upper(): respelt(value) for column, value in row.items()} for row in rows]
        for name, rows in tables.items()
    }
    saved["student_assessments"].reverse()
    assert evaluate(saved, encoding="utf-16", delimiter=";") == expected


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("student_assessments", {"date_submitted": "2020-10-01"}, "on line 2; write a number of days"),
        ("student_assessments", {"score": 140}, "140 under 'score' on line 2; it should be at most 100"),
        ("student_assessments", {"is_banked": "maybe"}, "write 0 or 1"),
        ("student_assessments", {"score": 1}, "again on line 3"),
        ("students", {"code_module": "ZZZ"}, "ZZZ 2020J on line 2, which the table of courses lacks"),
        ("students", {"id_student": "=1+1"}, "start it with a letter or digit"),
        ("student_assessments", {"id_student": "5.00E+03"}, "may be rounded"),
        ("students", {"date_unregistration": 3}, "two outcomes, on lines 2 and 3"),
        ("assessments", {"date": 21}, "again, differently, on line 3"),
        ("courses", {"module_presentation_length": 0}, "at least 1"),
    ],
)
def test_a_bad_row_is_refused_with_the_cause(evaluate, tables, table, change, cause):
    tables[table].insert(0, tables[table][0] | change)

    with pytest.raises(CommandError, match=re.escape(cause)):
        evaluate(tables)


def test_folders_that_cannot_serve_are_refused(evaluate, tables, tmp_path):
    def with_results(result):
        students = [row | {"final_result": result} for row in tables["students"]]
        return write_folder(tmp_path / result, tables | {"students": students})

    with pytest.raises(CommandError, match="both passes and failures"):
        evaluate(tables, train=with_results("Pass"))
    with pytest.raises(CommandError, match="line 2 of the students has the result 'Apto'"):
        evaluate(tables, train=with_results("Apto"))
    with pytest.raises(CommandError, match=r"neither students\.csv nor"):
        evaluate({"courses": tables["courses"]})
    with pytest.raises(CommandError, match="would overwrite"):
        call_command("evaluate", "risk", "--train=a", "--test=b", "--day=60", "--predictions=b/students.csv")
