import io
import json

import pytest
from django.core.management import CommandError, call_command

from inference import models
from inference.errors import ModelUnavailable


@pytest.fixture
def classify(monkeypatch):
    def unavailable():
        raise ModelUnavailable("There is no embedding model.")

    def run(*lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        call_command("classify")

    monkeypatch.setattr(models, "embedder", unavailable)
    return run


def line(text):
    return json.dumps({"text": text})


def test_it_answers_each_line_without_a_database_or_a_chat_model(classify, capsys):
    classify(line("Perfect, that makes sense. And what is overhead?"), line("no entiendo"), line("hola"))

    answers = [json.loads(answer) for answer in capsys.readouterr().out.splitlines()]
    assert [(a["language"], a["intent"], a["sentiment"], a["reward"], a["topic"]) for a in answers] == [
        ("en", "conceptual", "positive", 1, "overhead"),
        ("es", "followup", "negative", -1, ""),
        ("es", "social", "neutral", 0, ""),
    ]
    assert {"confidence", "urgency", "complexity", "level"} <= answers[0].keys()
    assert answers[0]["mood"].keys() == {"tone", "confidence", "engagement"}


def test_it_says_when_it_has_no_embedder(classify, capsys):
    classify(line("hi"))

    assert "words alone" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text", ["", "   ", "xq zzkj ###", "why " * 250_000, "\x00\ud800"], ids=lambda text: repr(text[:9])
)
def test_the_question_after_a_senseless_one_is_still_answered(classify, capsys, text):
    classify(line(text), line("What is cost accounting?"))

    senseless, question = map(json.loads, capsys.readouterr().out.splitlines())
    assert senseless["reward"] == 0
    assert question["intent"] == "conceptual"


def test_a_line_without_text_is_named(classify):
    with pytest.raises(CommandError, match="Line 2"):
        classify(line("hi"), '{"message": "hi"}')
