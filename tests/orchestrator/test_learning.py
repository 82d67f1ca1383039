"""How a student's reaction reaches the Q-table, and the Q-table the next answer."""

import json

import pytest

from orchestrator.models import Run
from rl.cells import Tally
from rl.models import QValue, Reward
from tests.support import EXPLANATIONS, text_of

QUESTION = "What is cost accounting?"


def table():
    return {(cell.intent, cell.sentiment, cell.strategy): cell.tally for cell in QValue.objects.all()}


@pytest.mark.parametrize(
    ("reaction", "tally"),
    [
        ("Thank you, it worked perfectly", Tally(positive=1)),
        ("How to perform a cash count step by step", Tally(neutral=1)),
        ("I don't understand this part", Tally(negative=1)),
    ],
)
def test_the_next_message_rewards_the_previous_answer_in_its_own_state(ana, model, reaction, tally):
    first = ana.ask(QUESTION)

    ana.ask(reaction)

    assert table() == {("conceptual", "neutral", "pedagogical"): tally}
    assert str(Reward.objects.get().turn_id) == first["id"]


def test_thanking_twice_counts_once(ana, model):
    ana.ask(QUESTION)

    ana.ask("Thanks, that helped")
    ana.ask("Thanks, that helped")

    assert list(table().values()) == [Tally(positive=1)]


def test_thumbs_replace_keywords_whichever_comes_first(ana, model):
    before = ana.ask(QUESTION)
    ana.rate(before, helpful=False)
    ana.ask("Thanks, that helped")
    after = ana.ask_afresh(QUESTION)
    ana.ask("Thanks, that helped")
    ana.rate(after, helpful=False)

    assert list(table().values()) == [Tally(negative=2)]


def test_each_i_dont_understand_gets_another_strategy_on_the_same_question(ana, model):
    turns = [ana.ask(message) for message in (QUESTION, "I don't understand", "still don't get it")]

    assert [turn["strategy"] for turn in turns] == ["pedagogical", "technical", "pedagogical+technical"]
    assert {turn["intent"] for turn in turns} == {"conceptual"}
    assert {turn["citations"][0]["source"] for turn in turns} == {turns[0]["citations"][0]["source"]}
    assert QUESTION in model.requests[-1]["messages"][-1]["content"]
    assert "did not help" in text_of(model.requests[-1])


def test_a_thumbs_down_also_changes_the_strategy(ana, model):
    ana.rate(ana.ask(QUESTION), helpful=False)

    assert ana.ask(QUESTION)["strategy"] == "technical"


def test_a_model_that_copies_its_last_answer_is_asked_afresh(ana, model):
    model.script = lambda request: EXPLANATIONS[len(model.requests) == 3]
    ana.ask(QUESTION)

    turn = ana.ask("I don't understand")

    assert turn["reply"] == EXPLANATIONS[1]
    assert len(model.requests[2]["messages"]) == 2


def test_a_model_that_can_only_repeat_itself_gives_way_to_the_material(ana, model):
    model.script = lambda request: EXPLANATIONS[0]
    ana.ask(QUESTION)

    turn = ana.ask("I don't understand")

    assert turn["degraded"]
    assert EXPLANATIONS[0] not in turn["reply"]


@pytest.mark.parametrize("message", [QUESTION, "What is photosynthesis?", "Show me my grades"])
def test_a_reply_that_no_strategy_wrote_is_rated_but_teaches_nothing(ana, message):
    ana.rate(ana.ask(message), helpful=True)
    ana.ask_afresh(message)
    ana.ask("Bad answer")

    assert table() == {}
    assert sorted(Reward.objects.values_list("value", flat=True)) == [-1, 1]


def test_a_course_can_let_the_model_choose_the_strategy(ana, model, course):
    course.model_assisted_routing = True
    course.save()
    verdict = json.dumps({"intent": "conceptual", "strategy": "technical"})
    model.script = lambda request: (
        EXPLANATIONS[0] if request.get("stream") and "<material>" in text_of(request) else verdict
    )

    plain = ana.ask(QUESTION)
    hard = ana.ask("Compare fixed costs and variable costs, and explain why each affects the break-even point")

    assert (plain["basis"], Run.objects.get(turn=plain["id"]).model_calls) == ("heuristic", 1)
    assert (hard["strategy"], hard["basis"]) == ("technical", "model")


def test_a_course_can_let_the_model_settle_a_doubtful_intent(ana, model, course, monkeypatch):
    monkeypatch.setattr("agents.receiver.Reading.unsure", True)
    model.script = lambda request: json.dumps({"intent": "administrative"})
    assert ana.ask("What is photosynthesis?")["intent"] == "conceptual"
    course.model_assisted_routing = True
    course.save()

    assert ana.ask("What is photosynthesis?")["intent"] == "administrative"
