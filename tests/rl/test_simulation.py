import csv
import json
from dataclasses import replace
from random import Random

import pytest
from django.core.management import CommandError, call_command

from domain.vocabulary import Basis
from rl.cells import Source
from rl.choice import Choice, Mode, Rules
from rl.gain import estimate_gain
from rl.policy import Situation, draw_lots, lottery
from rl.simulation.running import Classroom, react, simulate
from rl.simulation.scoring import Score, true_gain
from rl.simulation.site import new_site
from rl.simulation.world import read_world
from rl.table import knowledge_for, record_reward
from rl.watching import logged_reactions
from tests.rl.tables import WORLDS, a_new_students_answer, set_policy

MIXED, HEURISTIC_BEST = (read_world(WORLDS / f"{name}.json") for name in ("mixed", "heuristic-best"))


@pytest.mark.parametrize("courses", [1, 25])
def test_the_adaptive_mode_closes_most_of_the_gap_and_the_estimate_agrees(courses):
    run = simulate([Classroom(MIXED)] * courses, Rules(), 3000, seed=0)

    low, high = estimate_gain(run.reactions).interval
    assert Score.of(run.turns).gap_closed > 0.6
    assert low < true_gain(run.turns, MIXED) < high
    assert sum(turn.basis == Basis.CONTROL for turn in run.turns) == pytest.approx(90, abs=30)


def test_it_loses_little_where_the_heuristic_is_best():
    assert -0.05 < Score.of(simulate([Classroom(HEURISTIC_BEST)], Rules(), 3000, seed=0).turns).change < 0


def test_a_busy_course_unlike_the_others_finds_its_own_best():
    run = simulate([Classroom(HEURISTIC_BEST, traffic=24), *[Classroom(MIXED)] * 24], Rules(), 4000, seed=0)

    busy, rest = ([turn for turn in run.turns[-1000:] if (turn.course == 0) == is_busy] for is_busy in (True, False))
    assert Score.of(busy).change > -0.04
    assert Score.of(rest).gap_closed > 0.7


def test_the_heuristic_mode_is_the_heuristic():
    assert Score.of(simulate([Classroom(MIXED)], Rules(Mode.HEURISTIC), 200, seed=0).turns).gap_closed == 0


def test_the_simulated_site_and_the_database_make_the_same_choices(transactional_db, course, other_course):
    random, pairs = Random(0), list(zip(new_site(2, Rules()), (course, other_course), strict=True))
    for _, real in pairs:
        set_policy(real, mode="adaptive")
    for student in range(150):
        (simulated, real), context = random.choice(pairs), random.choice(MIXED.contexts)
        state, options = context.state, MIXED.allowed[context.intent]
        situation = Situation(state, options, Choice(options[0], Basis.HEURISTIC, ""))
        lots = lottery(situation, simulated.knowledge(state.intent))
        real.policy.refresh_from_db()
        assert lottery(situation, knowledge_for(real.policy, state)) == lots

        choice = draw_lots(lots, options[0], random.random())
        reward = react(MIXED.model_copy(update={"feedback_rate": 0.8}), context.helps[choice.strategy], random)
        simulated.learn(student, state, choice, reward)
        logged = {"heuristic_strategy": options[0], "heuristic_probability": choice.heuristic_probability}
        record_reward(a_new_students_answer(real, choice.strategy, state, **logged), reward, Source.THUMBS)

    stored, kept = logged_reactions(course.pk)[::-1], pairs[0][0].reactions
    assert [replace(each, student=0) for each in stored] == [replace(each, student=0) for each in kept]


def test_the_command_reports_logs_and_draws_the_same_each_time(tmp_path, capsys):
    log, chart, outputs = tmp_path / "log.csv", tmp_path / "curve.svg", []
    for _ in range(2):
        call_command("simulate", WORLDS / "mixed.json", "--turns", 400, "--seed", 7, "--log", log, "--chart", chart)
        outputs.append((capsys.readouterr().out, log.read_text()))

    rows = list(csv.DictReader(log.read_text().splitlines()))
    assert outputs[0] == outputs[1]
    assert "gap closed" in outputs[0][0]
    assert list(rows[0]) == ["turn", "intent", "level", "sentiment", "strategy", "basis", "reward"]
    assert [int(row["turn"]) for row in rows] == list(range(1, 401))
    assert "best possible" in chart.read_text()


def changed(change):
    world = json.loads((WORLDS / "mixed.json").read_text())
    change(world)
    return json.dumps(world)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_world_saved_another_way_reads_the_same(tmp_path, encoding):
    text = (WORLDS / "mixed.json").read_text().replace("\n", "\r\n").replace("basic", "Basic")
    (tmp_path / "world.json").write_text(text.replace('"technical"', '"Technical "'), encoding=encoding)

    assert read_world(tmp_path / "world.json") == MIXED


MALFORMED = {
    "is not JSON": "{",
    "is not JSON: maximum recursion": "[" * 100_000,
    "larger than 2 MB": " " * 2_000_001,
    "must hold one JSON object": "[]",
    "flip_rate: Field required": changed(lambda world: world.pop("flip_rate")),
    "feedback_rate: Input should be less than or equal to 1": changed(lambda world: world.update(feedback_rate=30)),
    "contexts: List should have at least 1": changed(lambda world: world.update(contexts=[])),
    "contexts.2.level": changed(lambda world: world["contexts"][2].update(level="expert")),
    "contexts.0.weight": changed(lambda world: world["contexts"][0].update(weight=float("nan"))),
    "weight of 0": changed(lambda world: [context.update(weight=0) for context in world["contexts"]]),
    "contexts.1.helps has no chance for technical": changed(
        lambda world: world["contexts"][1]["helps"].pop("technical")
    ),
    "procedural, which `allowed` does not list": changed(lambda world: world["allowed"].pop("procedural")),
    "names a strategy twice": changed(lambda world: world["allowed"]["conceptual"].append("technical")),
    "allowed.conceptual.4": changed(lambda world: world["allowed"]["conceptual"].append("=1+1")),
}


@pytest.mark.parametrize("cause", MALFORMED)
def test_a_malformed_world_gets_one_line_naming_the_cause(tmp_path, cause):
    (tmp_path / "world.json").write_text(MALFORMED[cause])

    with pytest.raises(CommandError, match=cause) as refusal:
        call_command("simulate", tmp_path / "world.json")

    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--turns", "0"], "--turns must be at least 1"),
        (["--turns", "1000000"], "1,000,000 at most"),
        (["--chart", "curve.doc"], "must end in"),
        (["--log", str(WORLDS / "mixed.json")], "would be overwritten"),
        (["--log", "no/such/log.csv"], "no folder"),
    ],
    ids=["no turns", "too many", "format", "overwrite", "folder"],
)
def test_bad_options_are_refused_before_anything_runs(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("simulate", WORLDS / "mixed.json", *arguments)
