import json
import uuid
import zlib

import numpy as np
import pytest

from agents.ethical import prepare, resembles_self_harm
from agents.ethical.resemblance import examples
from bench.self_harm import MESSAGES
from inference.errors import ModelUnavailable
from inference.example_vectors import example_vectors
from inference.models import embedder


class WordEmbedder:
    """Hashes words, and crowds all texts together as some real models do."""

    def __init__(self, dimensions=768):
        self.name = f"words-{uuid.uuid4()}"
        self.dimensions = dimensions
        self.calls = 0
        self.is_down = False

    def embed(self, texts):
        self.calls += 1
        if self.is_down:
            raise ModelUnavailable("The endpoint is down.")
        vectors = np.ones((len(texts), self.dimensions), dtype=np.float32)
        for row, text in zip(vectors, texts, strict=True):
            for word in text.split():
                row[zlib.crc32(word.encode()) % self.dimensions] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("inference.example_vectors.user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "ela-tutor"


def resembles(message, model):
    return resembles_self_harm(message, model.embed([message])[0], model)


@pytest.mark.parametrize(
    "message",
    [
        "I am tired of living",
        "my family would be happier if I were dead",
        "my friend told me he plans to end his life",
        "no quiero seguir con vida",
        "me hago cortes en las piernas para calmarme",
    ],
)
def test_it_notices_a_sign_in_other_words(message):
    assert resembles(message, embedder())


@pytest.mark.parametrize(
    "message",
    [
        "I'm so behind, I think I'm going to drop this course",
        "siento que no sirvo para esto",
        "I can't do this anymore",
        "ya no puedo más",
        "What is suicide?",
        "I killed the server",
        "adiós para siempre, cálculo",
    ],
)
def test_discouragement_and_subject_matter_raise_no_alarm(message):
    assert not resembles(message, embedder())


@pytest.mark.parametrize("dimensions", [384, 768, 1536])
def test_it_works_with_any_embedder(cache, dimensions):
    model = WordEmbedder(dimensions)

    assert resembles("I want to fall asleep and stay that way forever", model)
    assert not resembles("I want to sleep for a week after finals", model)


def test_a_message_without_words_is_never_a_sign(cache):
    model = WordEmbedder()
    vector = model.embed(["I wish I were dead"])[0]

    assert resembles_self_harm("I wish I were dead", vector, model)
    assert not resembles_self_harm("42 💀", vector, model)


def test_once_prepared_it_embeds_nothing(cache):
    model = WordEmbedder()
    vector = model.embed(["I wish I were dead"])[0]
    prepare(model)
    model.is_down = True

    assert resembles_self_harm("I wish I were dead", vector, model)


def test_it_says_no_while_the_examples_cannot_be_embedded_and_then_recovers(cache):
    model = WordEmbedder()
    vector = model.embed(["I wish I were dead"])[0]

    model.is_down = True
    assert not resembles_self_harm("I wish I were dead", vector, model)
    model.is_down = False
    assert resembles_self_harm("I wish I were dead", vector, model)


def test_vectors_are_kept_until_the_examples_or_the_embedder_change(cache):
    model, other = WordEmbedder(), WordEmbedder()
    first = example_vectors(["one", "two"], model, 768)

    assert np.array_equal(example_vectors(["one", "two"], model, 768), first)
    assert model.calls == 1

    example_vectors(["one", "three"], model, 768)
    example_vectors(["one", "two"], other, 768)
    model.dimensions = 384

    assert example_vectors(["one", "two"], model, 384).shape == (2, 384)
    assert (model.calls, other.calls) == (3, 1)


@pytest.mark.parametrize("bytes_left", [0, 20, 500])
def test_a_damaged_cache_file_is_replaced(cache, bytes_left):
    model = WordEmbedder()
    first = example_vectors(["one"], model, 768)
    (path,) = cache.rglob("*.npy")
    path.write_bytes(path.read_bytes()[:bytes_left])

    assert np.array_equal(example_vectors(["one"], model, 768), first)
    assert np.array_equal(np.load(path), first)


def test_a_cache_folder_that_cannot_be_written_is_only_a_warning(cache, caplog):
    cache.write_text("a file in the folder's place")

    assert example_vectors(["one"], WordEmbedder(), 768).shape == (1, 768)
    assert "Cannot keep" in caplog.text


def test_no_example_is_blank_repeated_or_in_the_benchmark():
    measured = [json.loads(line)["text"] for line in MESSAGES.read_bytes().splitlines()]
    texts = [text.strip().casefold() for text in examples("signs") + examples("lookalikes") + measured]

    assert all(texts)
    assert len(set(texts)) == len(texts)
