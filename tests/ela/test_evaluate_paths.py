import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from domain.paths import Learner
from knowledge.graph import build_graph, hide_concept
from learners.paths.planning import steps_for
from orchestrator.path_evaluation.metrics import measure
from tests.learners.planning.support import candidate, concept, groundwork


@pytest.fixture
def material(material, course):
    build_graph(course, None)
    hide_concept(course.concepts.get(name="manufacturing overhead"))  # with it, two documents need each other


def evaluate(*arguments):
    out = StringIO()
    call_command("evaluate", "paths", "ACC101", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_the_measures_follow_their_definitions():
    offered = (
        candidate("a", (1,), 0, minutes=4),
        candidate("b", (2,), 1, minutes=14),
        candidate("c", (9,), 1, bloom=3, minutes=6),
    )
    given = groundwork(*offered, concepts=[concept(1), concept(2, 1)], usual=6)
    learner = Learner(given.learner.concepts, usual_minutes=6, forum_minutes=3)

    split, backwards, alone = (measure(steps_for(order, given), learner, 1) for order in ("abc", "ba", "b"))

    assert (split.steps, split.resources, split.step_minutes, split.on_weak) == (4, 3, 6, 0.75)
    assert (split.clmr, split.ksc) == (pytest.approx(0.2), 0.5)
    assert [(each.violations, each.gaps) for each in (split, backwards, alone)] == [(0, 0), (1, 0), (0, 1)]
    assert measure(steps_for("a", given), learner).ksc == 0.5


def test_code_alone_beats_a_random_path_and_stores_no_student(course, material):
    report = json.loads(evaluate("--students", "20", "--json"))
    rows = {row["name"]: row for row in report["rows"]}
    full, random = (rows[name]["figures"] for name in ("full", "random path"))

    assert (report["students"], len(rows), course.enrolments.count()) == ("simulated", 8, 0)
    assert full["violations"] == 0 < random["violations"]
    assert full["ksc"] > random["ksc"]
    assert "needs a chat model" in rows["single model call"]["problem"]
    assert evaluate("--students", "3") == evaluate("--students", "3") != evaluate("--students", "3", "--seed", "1")


def test_a_models_rows_name_it_and_count_its_tokens_and_failures(material, model):
    model.script = lambda request: "no plan"

    rows = json.loads(evaluate("--students", "2", "--model-sample", "1", "--json"))["rows"]
    by_model = {row["name"]: row for row in rows if row["planner"] == "stub"}

    assert by_model["full"]["tokens"] > 0 == by_model["full"]["plans_by_model"]
    assert by_model["full"]["figures"] == by_model["full, by code"]["figures"]
    assert (by_model["single model call"]["figures"], by_model["single model call"]["empty_paths"]) == (None, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "has no material"),
        (("--students", "0"), "--students must be"),
        (("--model-sample", "201"), "--model-sample must be"),
        (("--load-constant", "nan"), "--load-constant must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(course, arguments, message):
    with pytest.raises(CommandError, match=message):
        evaluate(*arguments)
