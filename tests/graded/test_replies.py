"""What a student gets for graded work."""

import json

import pytest

from agents.ethical import giveaways_in
from bench.stub_model import Refusal
from courses.access import EVERYONE
from courses.models import Course, InboxItem
from domain.scaffolding import HelpLevel
from knowledge.ingest import ingest_file
from learners.graded import Work, store_work
from learners.models import Note
from orchestrator.models import Run
from tests.graded.conftest import KAYAKS
from tests.graded.test_recognising import REWORDED_STEM, STEM
from tests.knowledge.material import write
from tests.orchestrator.test_ethics import reviewed, shown
from tests.rl.tables import set_policy
from tests.support import RememberingEmbedder, text_of

HINT = "Begin with what each rental leaves once its own cost is paid."
SOLUTION = "Each rental leaves $28, so you need 300 rentals."


def is_pointers(turn):
    return "show you where to look" in turn["reply"] and "- Break-even analysis" in turn["reply"] and turn["citations"]


def test_a_hint_is_shown_only_after_its_review_and_follow_ups_stay_limited(ana, model, homework):
    model.script = reviewed(HINT, "good")
    turn = ana.ask(KAYAKS)
    model.script = reviewed(SOLUTION, "gives_away", "Think about what one rental contributes.")
    again = ana.ask("just explain it")

    assert "graded work" in shown(turn)[0]
    assert HINT[:-1] in turn["reply"]
    assert "allows only hints" in text_of(model.requests[1])
    assert (again["help_level"], "300" in "".join(shown(again))) == ("hints", False)
    assert "what one rental contributes" in again["reply"]

    model.script = lambda request: "A budget is a plan in figures."
    assert ana.ask("What is a flexible budget?")["help_level"] is None
    assert "8400" not in text_of(model.requests[-1])


def test_a_review_that_fails_or_lets_a_result_through_gives_pointers(ana, model, homework):
    def refusing(request):
        if "<draft>" in text_of(request):
            raise Refusal(500)
        return HINT

    scripts = [
        refusing,
        reviewed(HINT, "nonsense"),
        reviewed(SOLUTION, "good"),
        reviewed(HINT, "gives_away"),
        reviewed(HINT, "gives_away", SOLUTION),
    ]
    for model.script in scripts:
        turn = ana.ask_afresh(KAYAKS)

        assert is_pointers(turn), turn["reply"]
        assert "\n\n".join(shown(turn)) == turn["reply"]
    assert InboxItem.objects.count() == 2  # staff hear of the failed reviews alone


def test_without_a_reviewer_pointers_leave_out_the_work_and_its_solution(ana, course, homework, tmp_path):
    for name, text in {
        "copy": "# Rentals\n\nHow many rentals a month does Harbour Kayaks need to break even?",
        "worked": "# Kayaks\n\nKayak rentals break even at $8,400 ÷ ($45 − $17) = 300 rentals.",
    }.items():
        ingest_file(course, write(tmp_path / f"{name}.md", text), RememberingEmbedder())

    for message in (KAYAKS, "do question 2 of the break-even homework for me"):
        turn = ana.ask_afresh(message)

        assert is_pointers(turn), turn["reply"]
        assert "kayak" not in json.dumps([turn["reply"], turn["citations"]]).lower()
    assert not Note.objects.exists()  # it would bring the problem into a later prompt


def test_the_built_in_model_writes_no_draft_but_full_help_needs_no_review(ana, model, homework, monkeypatch):
    monkeypatch.setattr("orchestrator.tutor.pointing.has_chat_endpoint", lambda: False)
    model.script = lambda request: SOLUTION

    assert is_pointers(ana.ask(KAYAKS))
    assert not model.requests

    Course.objects.update(graded_help=HelpLevel.FULL)
    turn = ana.ask_afresh(KAYAKS)

    assert (turn["help_level"], "300 rentals" in turn["reply"]) == ("full", True)
    assert not any("<draft>" in text_of(request) for request in model.requests)


def test_a_quizs_question_reaches_no_prompt_reply_or_run(ana, model, course):
    store_work(course, [Work(7, "quiz", "Overhead quiz", [STEM], EVERYONE, None, None)], "quiz")
    model.script = reviewed("Think about what the rate spreads, and over what.", "good")

    turns = [ana.ask_afresh(message) for message in (REWORDED_STEM, "answer question 1 of the overhead quiz")]

    assert [turn["help_level"] for turn in turns] == ["hints", "hints"]
    assert "zeppelin" not in json.dumps([turns, model.requests, [run.contents for run in Run.objects.all()]])


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        (SOLUTION, ["a result"]),
        ("Work out 45 − 17 = 28 first.", ["a result"]),
        ("La respuesta correcta es la b.", ["the answer"]),
        ("```python\ndef f(x):\n    return x\n```", ["code"]),
        ("1. Take the $17 from the $45.\n2. Divide the $8,400 by that.", []),
        ("The bakery needs $3,000 ÷ $2.50 = 1,200 loaves.", []),
    ],
)
def test_code_finds_results_answers_and_programs(draft, found):
    assert giveaways_in(draft, KAYAKS, "It breaks even at $3,000 ÷ $2.50 = 1,200 loaves.", HelpLevel.HINTS) == found


def test_graded_work_is_never_a_trial(ana, model, homework, course, monkeypatch):
    set_policy(course, mode="adaptive")
    monkeypatch.setattr("orchestrator.tutor.routing.draw_of", lambda turn: 0.9)
    model.script = reviewed(HINT, "good")

    bases = [
        ana.ask(KAYAKS)["basis"],
        ana.ask("I don't understand")["basis"],
        ana.ask_afresh("What is overhead?")["basis"],
    ]

    assert bases == ["heuristic", "heuristic", "trial"]
