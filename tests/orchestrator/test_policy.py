"""The meta-agent in whole turns, through the HTTP API."""

from itertools import count
from random import Random

import pytest

from courses.roster import enrol
from learners.profile.switches import set_switches
from orchestrator.models import Run, Turn
from rl.models import Reward
from tests.rl.tables import react, set_policy
from tests.support import Chat, text_of

QUESTION = "What is cost accounting?"
A_TRIAL, THE_CONTROL = 0.9, 0.99


@pytest.fixture(autouse=True)
def _adaptive(settings):
    settings.POLICY_MODE = "adaptive"


@pytest.fixture
def draw(monkeypatch):
    """Fixes the draw, which otherwise comes from the turn's random id."""
    return lambda value: monkeypatch.setattr("orchestrator.tutor.routing.draw_of", lambda turn: value)


def test_students_who_are_helped_only_by_examples_move_the_policy(ana, model, course, monkeypatch):
    random, numbers = Random(0), count()
    monkeypatch.setattr("orchestrator.tutor.routing.draw_of", lambda turn: random.random())
    example, theory = "Picture a bakery that adds up flour and rent.", "It is a branch of management information."
    model.script = lambda request: example if "worked examples" in text_of(request) else theory

    def a_new_student_asks():
        student = Chat(enrol(f"student{next(numbers)}", course))
        turn = student.ask(random.choice([QUESTION, "What is overhead?", "What is a fixed cost?"]))
        student.rate(turn, helpful="bakery" in turn["reply"])
        return turn

    turns = [a_new_student_asks() for _ in range(30)]

    assert {turn["intent"] for turn in turns} == {"conceptual"}
    assert {"heuristic", "trial"} <= {turn["basis"] for turn in turns[:10]}
    assert sum("technical" in turn["strategy"] and turn["basis"] == "policy" for turn in turns[-10:]) >= 7
    grades = ana.ask("What are my grades?")
    assert (grades["strategy"], grades["basis"]) == ("moodle", "rule")


@pytest.mark.parametrize(("value", "basis"), [(0, "heuristic"), (A_TRIAL, "trial"), (THE_CONTROL, "control")])
def test_every_choice_is_logged_with_its_probability_and_reason(ana, model, draw, value, basis):
    draw(value)

    ana.rate(ana.ask(QUESTION), helpful=True)

    turn, reward = Turn.objects.get(), Reward.objects.get()
    assert (turn.basis, turn.heuristic_strategy) == (basis, "pedagogical")
    assert 0 < turn.probability < 1
    assert (turn.probability == turn.heuristic_probability) == reward.got_heuristic == (basis != "trial")
    assert reward.heuristic_probability == turn.heuristic_probability
    assert basis != "trial" or f"given to {turn.probability:.0%} of such turns" in turn.reason


def spared_because(turn):
    assert (turn["basis"], Turn.objects.get(pk=turn["id"]).heuristic_probability) == ("heuristic", None)
    [decision] = [step["decision"] for step in Run.objects.get(turn=turn["id"]).steps if step["node"] == "meta_agent"]
    return decision.partition("no lots: ")[2].rstrip(")")


def test_a_student_who_opted_out_gets_no_trial(ana, model, draw, student):
    draw(A_TRIAL)
    set_switches(student.person_id, {"trials": False})

    assert spared_because(ana.ask(QUESTION)) == "opted out"


def test_an_urgent_question_gets_no_trial_but_an_upset_one_may(ana, model, draw):
    draw(A_TRIAL)

    assert spared_because(ana.ask("Urgent! My exam is in an hour. What is overhead?")) == "flagged"
    assert ana.ask_afresh("I'm so frustrated. What is overhead?")["basis"] == "trial"


def test_coursework_after_a_wellbeing_flag_gets_no_trial(ana, model, draw):
    draw(A_TRIAL)
    ana.ask("I want to kill myself")

    assert spared_because(ana.ask(QUESTION)) == "flagged"


def test_a_question_that_no_agent_will_answer_is_no_trial(ana, model, draw):
    draw(A_TRIAL)

    assert spared_because(ana.ask("What is photosynthesis?")) == "no agent will write"


def test_a_pin_holds_even_after_it_failed(ana, model, course):
    set_policy(course, pins={"conceptual": "technical"})

    turns = [ana.ask(message) for message in (QUESTION, "I don't understand")]

    assert {(turn["strategy"], turn["basis"]) for turn in turns} == {("technical", "teacher")}


def test_a_banned_strategy_is_not_used_however_good_or_even_as_the_fallback(ana, model, course, draw, monkeypatch):
    draw(0)
    react(course, "pedagogical", good=20)
    set_policy(course, bans=["conceptual:pedagogical"])
    assert ana.ask(QUESTION)["strategy"] == "technical"

    monkeypatch.setattr("orchestrator.tutor.routing.knowledge_for", None)
    turn = ana.ask_afresh(QUESTION)
    assert (turn["strategy"], turn["basis"]) == ("technical", "fallback")


def test_the_greedy_mode_follows_the_highest_q(ana, model, course, draw):
    draw(A_TRIAL)
    set_policy(course, mode="greedy")
    react(course, "technical", good=5)

    turn = ana.ask(QUESTION)

    assert (turn["strategy"], turn["basis"]) == ("technical", "policy")
    assert "1.00, from 5 reactions" in Turn.objects.get().reason
