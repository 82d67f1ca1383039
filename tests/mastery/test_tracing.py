import gzip
import random
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from learners.tables import TableError
from learners.tracing.answers import Answer
from learners.tracing.bkt import CEILING, DEFAULTS, advance
from learners.tracing.fitting import candidates, fit_parameters
from learners.tracing.model import Model
from learners.tracing.scoring import score
from learners.tracing.table import read_table

HEADER = "learner,order,skill,correct,item"


def after(*scores, weight=1.0):
    mastery = None
    for each in scores:
        mastery = advance(DEFAULTS, mastery, each, weight)
    return mastery


def a_class(first, size):
    """Rows of learners who differ in ability, on items that differ in difficulty."""
    chance, rows = random.Random(first), []
    for learner in range(first, first + size):
        ability = chance.gauss(0, 1)
        for order, item in enumerate(chance.sample(range(30), 30)):
            logit = ability + item % 5 - 2
            rows.append([learner, order, item % 3, int(chance.random() < 1 / (1 + np.exp(-logit))), item])
    return rows


@pytest.fixture
def evaluate(tmp_path):
    def evaluate(train, test):
        for name, rows in (("train", train), ("test", test)):
            (tmp_path / name).write_text("\n".join([HEADER, *(",".join(map(str, row)) for row in rows)]))
        files = [f"--{name}={tmp_path / name}" for name in ("train", "test", "predictions")]
        call_command("evaluate", "tracing", *files, stdout=(report := StringIO()), stderr=StringIO())
        return list(map(float, (tmp_path / "predictions").read_text().splitlines())), report.getvalue()

    return evaluate


def test_the_defaults_move_as_bayes_rule_says():
    assert [after(1), after(1, 1), after(0)] == pytest.approx([0.4375, 0.7977, 0.2058], abs=1e-4)
    assert after(0, 0, 0) <= after(0) < after(0.5) < after(1)
    assert DEFAULTS.prior < after(1, weight=0.5) < after(1)
    assert after(*[1] * 50, 0, 0, 0) < 0.4


@pytest.mark.parametrize("mastery", [0.001, 0.1, 0.5, 0.9, CEILING])
def test_whatever_is_fitted_a_right_answer_never_lowers_mastery_nor_a_wrong_one_raises_it(mastery):
    grid = candidates()
    before = np.full_like(grid.prior, mastery)

    assert (advance(grid, before, 1.0) >= mastery - 1e-12).all()
    assert (advance(grid, before, 0.0) <= mastery + 1e-12).all()


def test_fitting_recovers_known_parameters_and_stays_near_the_defaults_on_little_data():
    chance, histories = random.Random(1), []
    for _ in range(1500):
        knows, history = chance.random() < 0.45, []
        for _ in range(8):
            history.append(Answer(("c",), "", float(chance.random() < (0.92 if knows else 0.1))))
            knows = knows or chance.random() < 0.05
        histories.append(history)

    assert fit_parameters(histories)["c"] == pytest.approx((0.45, 0.05, 0.08, 0.1), abs=0.051)
    assert fit_parameters([histories[0][:3]])["c"] == pytest.approx(DEFAULTS, abs=0.051)


def test_the_next_questions_chance_is_what_tracing_would_give():
    history = [Answer((str(skill),), str(item), right) for _, _, skill, right, item in a_class(0, 1)]
    model = Model.fit([history])

    assert model.chances(history[:-1], [history[-1][:2]]) == pytest.approx(model.trace(history)[-1:])


def test_the_scores_match_a_case_worked_by_hand():
    scores = score([0.25, 0.25, 0.75, 0.75], [0, 1, 1, 1])

    assert (scores.auc, scores.brier, scores.ece) == pytest.approx((2.5 / 3, 0.1875, 0.25))
    assert score([0.5], [1]).auc is None


def test_it_predicts_new_learners_in_the_files_order_whatever_that_is(evaluate):
    train, test = a_class(0, 40), a_class(100, 15)
    order = random.Random(0).sample(range(len(test)), len(test))

    predictions, report = evaluate(train, test)
    shuffled, _ = evaluate(train[::-1], [test[number] for number in order])

    scores = score(predictions, [row[3] for row in test])
    assert scores.auc > 0.8
    assert scores.ece < 0.07
    assert all(part in report for part in (f"{scores.auc:.3f}", "Fixed BKT", "Brier", "ECE", "Observed"))
    assert shuffled == [predictions[number] for number in order]


def test_no_prediction_depends_on_its_own_answer_a_later_one_or_another_learners(evaluate):
    train, test = a_class(0, 10), a_class(100, 2)
    flipped = test[:10] + [[*row[:3], 1 - row[3], row[4]] for row in test[10:]]

    honest, changed = evaluate(train, test)[0], evaluate(train, flipped)[0]

    assert changed[:11] == honest[:11]
    assert changed[11] != honest[11]


def test_a_learners_history_carries_over_when_the_files_are_split_by_time(evaluate):
    start = [[name, order, 1, right, ""] for name, right in (("good", 1), ("poor", 0)) for order in range(5)]

    (good, poor), _ = evaluate(start, [["good", 5, 1, 1, ""], ["poor", 5, 1, 1, ""]])

    assert good > 0.7 > 0.3 > poor


CLEAN = f"{HEADER}\nana,2,Límites,1,7\nana,1005,Límites,0,8\n"
UNTIDY = "Export\n\nItem; Student ID ;ORDER;Skill;Correct\n7,0;ana;2;límites;VERDADERO\n;;;;\n8;ana;1.005;Límites;0,0"


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(CLEAN.encode("utf-8-sig"), mtime=0),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        UNTIDY.encode("cp1252"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "answers").write_bytes(data)

    assert [(row.learner, row.order, row.answer) for row in read_table(tmp_path / "answers")] == [
        ("ana", 2, Answer(("limites",), "7", 1)),
        ("ana", 1005, Answer(("limites",), "8", 0)),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no column named 'learner'"),
        (b"learner,order,correct\n1,1,1", "no column named 'skill'"),
        (HEADER.encode(), "has no answers"),
        (f"{HEADER}\n1,1,1,0.5,1".encode(), "'0.5' under 'correct' on line 2"),
        (f"{HEADER}\n1,first,1,1,1".encode(), "'first' under 'order' on line 2"),
        (f"{HEADER}\n1,1,,1,1".encode(), "no 'skill' on line 2"),
        (f"{HEADER}\n1,1,1,1,1,1".encode(), "more cells on line 2"),
        (f'{HEADER}\n1,1,1,1,"7\n1,2,1,1,8\n'.encode(), "quotation mark"),
        (f"{HEADER}\n1,1,1,1,1\n1,1,2,0,2".encode(), "on lines 2 and 3"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:30], "damaged gzip"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tmp_path, data, cause):
    (tmp_path / "answers").write_bytes(data)

    with pytest.raises(TableError, match=cause):
        read_table(tmp_path / "answers")


def test_predictions_never_overwrite_an_input():
    with pytest.raises(CommandError, match="would overwrite"):
        call_command("evaluate", "tracing", "--train=a.csv", "--test=b.csv", "--predictions=./b.csv")
