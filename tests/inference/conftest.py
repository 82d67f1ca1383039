import pytest

from inference.attempts import Limits
from inference.chat import Prompt, Usage
from inference.endpoint import connect
from inference.gateway import Gateway
from inference.models import reset_models
from tests.inference.provider import Provider

PROMPT = Prompt(rules="Be brief.", request="What is a ledger?")


def ask(model, prompt=PROMPT, usage=None):
    return "".join(model.stream(prompt, usage or Usage()))


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr("inference.attempts.FIRST_PAUSE", 0.001)
    with Provider().running() as server:
        yield server


@pytest.fixture
def make_gateway(provider):
    def make(buffered=False, **limits):
        limits = {"window": 8192, "prompt_budget": 6000, "timeout": 30, "retries": 2} | limits
        return Gateway(client, "tutor", Limits(**limits), buffered=buffered)

    with connect(provider.url, None, use_proxy=False) as client:
        yield make


@pytest.fixture
def gateway(make_gateway):
    return make_gateway()


@pytest.fixture
def configure():
    with pytest.MonkeyPatch.context() as patch:

        def apply(**variables):
            for name, value in ({"ELA_CHAT_MODEL": ""} | variables).items():
                patch.setenv(name, str(value))
            reset_models()

        yield apply
    reset_models()
