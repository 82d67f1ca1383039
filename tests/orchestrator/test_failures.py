"""Whatever breaks, the student gets a useful reply."""

import pytest

from bench.stub_model import Refusal
from courses.models import Charge
from orchestrator.models import Run
from tests.support import EXPLANATIONS, events_of, varied_explanations

QUESTION = "What is cost accounting?"


def broken(*args, **kwargs):
    raise RuntimeError("broken")


def test_with_no_model_the_tutor_quotes_and_says_so(ana):
    turn = ana.ask(QUESTION)

    assert (turn["status"], turn["degraded"]) == ("done", True)
    assert "quoting the course material" in turn["reply"]
    assert f"> {turn['citations'][0]['excerpt'].splitlines()[0]}" in turn["reply"]


def test_quoting_does_not_repeat_itself_either(ana):
    first, second = ana.ask(QUESTION), ana.ask("I don't understand")

    assert first["reply"] != second["reply"]
    assert not any(citation in first["citations"] for citation in second["citations"])


def test_with_no_model_a_discouraged_student_is_still_answered(ana):
    turn = ana.ask("estoy muy estresada, siento que no sirvo para esto")

    assert turn["degraded"]
    assert "Suena difícil" in turn["reply"]


def test_a_model_that_complains_in_the_students_voice_is_not_shown(ana, model):
    model.script = lambda request: "Estoy muy estresado, siento que no sirvo para esto."

    assert "Suena difícil" in ana.ask("estoy muy estresada, siento que no sirvo para esto")["reply"]


def test_after_a_provider_error_the_next_question_is_answered(ana, model, caplog):
    def refuse(request):
        raise Refusal(500)

    model.script = refuse
    assert ana.ask(QUESTION)["degraded"]
    assert "500" in caplog.text
    model.script = varied_explanations()

    assert ana.ask("What is overhead?")["reply"] == EXPLANATIONS[0]


def test_half_a_stream_is_taken_back_and_written_again(ana, model):
    def script(request):
        yield "A first try.\n\nAnd" if len(model.requests) == 1 else "A whole answer."
        if len(model.requests) == 1:
            raise ConnectionError

    model.script = script

    turn = ana.ask(QUESTION)

    assert events_of(turn)[1:-1] == [("paragraph", "A first try."), ("reset", ""), ("paragraph", "A whole answer.")]


@pytest.mark.parametrize(
    ("part", "error_branch"),
    [
        ("agents.translator.detect_language", "course_language"),
        ("orchestrator.tutor.understanding.embedding_of", "words_only"),
        ("orchestrator.tutor.understanding.load_citations", "no_history"),
        ("orchestrator.tutor.understanding.record_reward", "question"),
        ("orchestrator.tutor.routing.heuristic", "fall_back"),
        ("orchestrator.tutor.routing.knowledge_for", "fall_back"),
        ("agents.ethical.screen_paragraph", "quote"),
        ("orchestrator.tutor.teaching.Answer", "quote"),
    ],
)
def test_a_broken_part_takes_its_error_branch_and_the_answer_is_still_cited(
    ana, model, monkeypatch, part, error_branch
):
    ana.ask("hello")
    monkeypatch.setattr(part, broken)

    turn = ana.ask(QUESTION)

    steps = Run.objects.get(turn=turn["id"]).steps
    assert turn["citations"]
    assert "RuntimeError" in [step["error"] for step in steps]
    assert error_branch in [step["node"] for step in steps]


def test_a_turn_that_cannot_be_answered_fails_visibly_and_is_free(ana, model, monkeypatch, settings):
    settings.MESSAGES_PER_DAY = 1
    with monkeypatch.context() as patch:
        patch.setattr("orchestrator.tutor.gathering.search", broken)
        turn = ana.ask(QUESTION)

    assert (turn["status"], events_of(turn)[-1][0]) == ("failed", "failed")
    assert "send it again" in turn["reply"]
    assert not Charge.objects.exists()
    assert ana.rate(turn, helpful=False).status_code == 409
    assert ana.ask(QUESTION)["status"] == "done"
