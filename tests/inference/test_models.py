import threading

import pytest

from inference.config import ChatConfig
from inference.errors import ModelUnavailable
from inference.local_models import local_model
from inference.models import ChatStatus, chat_model, chat_status
from tests.inference.conftest import ask
from tests.inference.provider import Reply, document, refuses, says
from tests.support import eventually


@pytest.mark.parametrize("name", ["none", "NONE", " None "])
def test_none_switches_the_chat_model_off_even_with_an_endpoint(configure, provider, name):
    configure(ELA_CHAT_MODEL=name, OPENAI_BASE_URL=provider.url)

    assert chat_status().state == "none"
    with pytest.raises(ModelUnavailable, match="No chat model"):
        chat_model("technical")


def test_blank_variables_count_as_unset(configure, tmp_path):
    configure(OPENAI_BASE_URL="", OPENAI_API_KEY=" ", ELA_MODEL_TIMEOUT="", ELA_MODEL_DIR=tmp_path)

    assert chat_status() == ChatStatus("fetching", "SmolLM2-1.7B-Instruct")


def test_each_agent_can_have_its_own_model(configure, provider):
    configure(
        OPENAI_BASE_URL=provider.url,
        OPENAI_API_KEY="sk-1\n",
        ELA_CHAT_MODEL="small",
        ELA_AGENT_MODELS=" Ethical = org/Large:8b , technical=coder,",
    )
    provider.script(says("Yes."))

    for agent in "ethical", "technical", "pedagogical":
        ask(chat_model(agent))

    assert [request["model"] for request in provider.requests] == ["org/Large:8b", "coder", "small"]
    assert set(provider.keys) == {"sk-1"}
    assert chat_model("analytical") is chat_model("pedagogical")
    assert chat_status() == ChatStatus("ready", "small")


def test_buffered_models_are_matched_by_pattern(configure):
    configure(ELA_BUFFERED_MODELS="qwq, *deepseek-r1*")

    assert [ChatConfig.read().is_buffered(name) for name in ["QwQ", "ai/DeepSeek-R1-7B", "x"]] == [True, True, False]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ELA_AGENT_MODELS", "ethics=x"),
        ("ELA_AGENT_MODELS", "ethical"),
        ("ELA_CONTEXT_WINDOW", "lots"),
        ("ELA_CHAT_MODEL", "gpt-x"),
        ("OPENAI_BASE_URL", "llm.example/v1"),
        ("OPENAI_API_KEY", "“sk-secret”"),
        ("OPENAI_API_KEY", "sk-secret"),
    ],
)
def test_a_wrong_or_incomplete_setting_is_named_without_its_value(configure, variable, value):
    configure(**{variable: value})

    with pytest.raises(ModelUnavailable, match=variable):
        chat_model("technical")
    assert chat_status().state == "failed"
    assert value not in chat_status().detail


def test_an_endpoint_without_a_named_model_serves_the_first_chat_model_it_lists(configure, provider):
    released = threading.Event()
    listing = document({"data": [{"id": "nomic-embed-text"}, {"id": "llama"}, {"id": "qwen"}]})
    provider.script(lambda body: released.wait(10) and listing, says("Yes."))
    configure(OPENAI_BASE_URL=provider.url)

    model = chat_model("technical")
    assert chat_status().state == "loading"
    released.set()

    assert ask(model) == "Yes."
    assert model.name == provider.requests[-1]["model"] == "llama"
    assert chat_status() == ChatStatus("ready", "llama")


@pytest.mark.parametrize("listing", [document({"data": []}), document([1]), refuses("No", 404), Reply([b"<html>"])])
def test_an_endpoint_that_lists_nothing_gives_the_reason(configure, provider, listing):
    provider.script(listing)
    configure(OPENAI_BASE_URL=provider.url)

    eventually(lambda: chat_status().state == "failed", 10)

    with pytest.raises(ModelUnavailable, match="ELA_CHAT_MODEL is not set"):
        chat_model("technical")
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("reference", "repository", "file"),
    [
        ("smollm2-360m", "HuggingFaceTB/SmolLM2-360M-Instruct", "model.safetensors"),
        ("HuggingFaceTB/SmolLM2-1.7B-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "model.safetensors"),
        ("hf:owner/repo-GGUF/q4/model.gguf", "owner/repo-GGUF", "q4/model.gguf"),
    ],
)
def test_a_local_model_can_be_named_by_size_or_hub_file(tmp_path, reference, repository, file):
    model = local_model(reference, tmp_path)

    assert (model.recipe.repository, model.recipe.files[-1]) == (repository, file)
    assert model.path.parent.parent == tmp_path
