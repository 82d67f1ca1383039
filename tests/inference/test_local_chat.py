import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import gguf
import httpx2
import numpy as np
import pytest
from pydantic import BaseModel

from inference.chat import Prompt, Usage
from inference.config import ChatConfig
from inference.errors import ModelUnavailable
from inference.local_chat import LocalChat
from inference.models import chat_model, chat_status
from inference.smollm import write_gguf
from tests.inference import tiny_model
from tests.inference.conftest import ask
from tests.support import eventually

SHORT = Prompt("Be brief.", "Hello?", max_tokens=8)
HOST = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
import sys, time
from inference.models import chat_status, start_models
start_models()
while chat_status().detail != "Ready.":
    time.sleep(0.02)
print("ready", flush=True)
sys.stdin.read()
"""


class Choice(BaseModel):
    answer: Literal["yes", "no"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    tiny_model.publish(folder)
    write_gguf(folder, folder / "tiny.gguf")
    return folder / "tiny.gguf"


def started(path):
    chat = LocalChat(ChatConfig(chat_model=str(path)))
    chat.start()
    eventually(lambda: chat.status().state in {"ready", "failed"})
    return chat


@pytest.fixture(scope="module")
def chat(tiny):
    chat = started(tiny)
    yield chat
    chat.stop()


def test_conversion_keeps_the_weights_and_interleaves_each_rotated_head(tmp_path):
    weights = tiny_model.publish(tmp_path)

    write_gguf(tmp_path, tmp_path / "tiny.gguf")

    tensors = gguf.GGUFReader(tmp_path / "tiny.gguf").tensors
    stored = {tensor.name: gguf.dequantize(tensor.data, tensor.tensor_type) for tensor in tensors}
    queries = weights["layers.0.self_attn.q_proj"]
    assert np.allclose(stored["blk.0.ffn_up.weight"], weights["layers.0.mlp.up_proj"], atol=0.005)
    assert np.allclose(stored["blk.0.attn_q.weight"][[0, 1, 2, 32, 33]], queries[[0, 16, 1, 32, 48]], atol=0.005)


def test_the_local_model_streams_and_counts_tokens(chat):
    usage = Usage()

    assert ask(chat.model("technical"), SHORT, usage).isalpha()
    assert (usage.output_tokens, usage.cut_short) == (8, True)


def test_even_random_weights_follow_a_schema(chat):
    assert chat.model("ethical").parse(Prompt("Judge.", "Well?"), Choice, Usage()).answer in {"yes", "no"}


def test_more_calls_than_slots_are_all_answered(chat):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(ask, [chat.model("technical")] * 6, [SHORT] * 6))

    assert all(answers)


def test_a_prompt_with_far_more_tokens_than_estimated_is_answered(chat):
    assert ask(chat.model("technical"), Prompt("Be brief.", "1234567890" * 2000, max_tokens=4))


def test_the_server_is_on_loopback_needs_its_key_and_offers_no_page(chat):
    url = chat.model("technical")._client.base_url
    with httpx2.Client(trust_env=False, headers={"Origin": "http://localhost:1"}) as browser:
        completion = browser.post(url.join("chat/completions"), json={"messages": []})
        page = browser.get(url.join("/"))

    assert url.host == "127.0.0.1"
    assert completion.status_code == 401
    assert not completion.headers.get("Access-Control-Allow-Origin")
    assert page.is_client_error


def test_a_server_that_dies_is_started_again(tiny, monkeypatch):
    monkeypatch.setattr("inference.local_chat.FIRST_PAUSE", 0.3)
    chat = started(tiny)

    chat._process.kill()
    eventually(lambda: chat.status().state == "failed")
    eventually(lambda: chat.status().state == "ready")

    assert ask(chat.model("technical"), SHORT)
    chat.stop()


@pytest.mark.parametrize("kept", [0, 0.9])
def test_a_broken_file_is_a_failed_status_not_a_crash(tiny, tmp_path, configure, kept):
    data = tiny.read_bytes()
    (tmp_path / "broken.gguf").write_bytes(data[: int(len(data) * kept)])
    configure(ELA_CHAT_MODEL=tmp_path / "broken.gguf")

    with pytest.raises(ModelUnavailable, match="not ready"):
        chat_model("technical")
    eventually(lambda: chat_status().state == "failed")

    with pytest.raises(ModelUnavailable, match="whole GGUF"):
        chat_model("technical")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_server_ends_with_its_host(tiny, ending):
    environment = os.environ | {"ELA_CHAT_MODEL": str(tiny), "ELA_EMBEDDING_MODEL": "unused"}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", HOST], env=environment, **pipes) as host:
        assert host.stdout.readline() == b"ready\n"

        host.send_signal(ending)
        host.communicate(timeout=20)  # the server shares standard error, so this returns only once both are gone

    assert host.returncode == -ending
