from decimal import Decimal
from functools import partial

import pytest
from pydantic import BaseModel

from bench.faults.scenarios import break_off, refuse
from bench.stub_model import Refusal
from chat.providers import providers
from courses.models import Charge, ModelPrice
from ela.doctor.services import check_chat_model
from inference import breaker
from inference.chat import Usage
from inference.config import ChatConfig
from inference.errors import ContentFiltered, ModelUnavailable
from inference.models import chat_model, stop_chat_model, using_chat_model
from orchestrator.models import Turn
from rl.models import Reward
from tests.inference.conftest import PROMPT, ask

QUESTION = "What is cost accounting?"
DOWN = partial(refuse, status=500)


class Verdict(BaseModel):
    approved: bool


def answerer():
    usage = Usage()
    ask(chat_model("pedagogical"), usage=usage)
    return usage.model


@pytest.mark.parametrize("status", [200, 401, 404, 429, 500])
def test_a_failing_model_gives_way_at_once_and_is_left_alone_after_five_failures(model, fallback, status):
    model.script = partial(refuse, status=status)

    assert [answerer() for _ in range(8)] == ["second"] * 8
    assert len(model.requests) == breaker.FAILURES_TO_TRIP


def test_a_tripped_model_gets_one_trial_after_each_pause_and_comes_back(model, fallback, monkeypatch):
    clock = [0]
    monkeypatch.setattr(breaker, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    model.script = DOWN
    for _ in range(breaker.FAILURES_TO_TRIP):
        answerer()
    model.requests.clear()

    clock[0] += breaker.PAUSE_SECONDS
    assert [answerer(), answerer(), len(model.requests)] == ["second", "second", 1]

    model.script = lambda request: "Back."
    assert answerer() == "second"
    clock[0] += breaker.PAUSE_SECONDS
    assert [answerer(), answerer()] == ["stub", "stub"]


@pytest.mark.parametrize(("code", "error"), [("content_filter", ContentFiltered), ("other", ModelUnavailable)])
def test_a_refusal_of_one_request_neither_trips_nor_goes_to_the_fallback(model, fallback, code, error):
    def script(request):
        raise Refusal(400, {"code": code})

    model.script = script
    for _ in range(breaker.FAILURES_TO_TRIP + 1):
        with pytest.raises(error):
            answerer()

    assert not fallback.requests


def test_structured_calls_fail_over_too_but_not_to_a_model_that_was_asked_for_by_name(model, fallback):
    model.script, fallback.script = DOWN, lambda request: '{"approved": true}'

    assert chat_model("ethical").parse(PROMPT, Verdict, Usage()).approved
    with using_chat_model("stub"), pytest.raises(ModelUnavailable):
        answerer()


def test_an_endpoint_that_cannot_list_its_models_gives_way(model, fallback, monkeypatch):
    monkeypatch.setenv("ELA_CHAT_MODEL", "")
    stop_chat_model()

    assert [answerer(), answerer()] == ["second", "second"]


def test_the_first_providers_key_stays_with_its_address(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "first")
    monkeypatch.setenv("ELA_FALLBACK_MODEL", "second")
    assert ChatConfig.read().fallback.api_key.get_secret_value() == "first"

    monkeypatch.setenv("ELA_FALLBACK_BASE_URL", "http://localhost/v1")
    assert ChatConfig.read().fallback.api_key is None


def test_the_turn_its_charge_and_its_reward_name_the_model_that_answered(ana, model, fallback):
    ModelPrice.objects.create(model="stub", per_million_input=1000, per_million_output=1000)
    ModelPrice.objects.create(model="second", per_million_input=1, per_million_output=1)
    model.script = DOWN

    turn = ana.ask(QUESTION)
    charge = Charge.objects.get()
    ana.ask("Thanks, that helped")

    assert (Turn.objects.get(pk=turn["id"]).model, Reward.objects.get().model) == ("second", "second")
    assert charge.cost == Decimal(charge.input_tokens + charge.output_tokens) / 1_000_000 > 0


def test_half_a_stream_is_written_again_by_the_fallback_and_then_only_quoting_is_left(ana, model, fallback):
    model.script = break_off
    turn = ana.ask(QUESTION)
    assert not turn["degraded"]
    assert "half" not in turn["reply"]

    fallback.script = DOWN
    quoted = ana.ask_afresh(QUESTION)
    assert (quoted["status"], quoted["degraded"], bool(quoted["citations"])) == ("done", True, True)


def test_the_notice_names_both_providers(db, fallback):
    assert [provider.host for provider in providers() if provider.use == "chat"] == ["127.0.0.1", "localhost"]


def test_the_doctor_tries_each_model_alone(model, fallback):
    model.script = DOWN

    findings = str(list(check_chat_model()))

    assert "The chat model does not answer" in findings
    assert "Fallback model: second answers" in findings
