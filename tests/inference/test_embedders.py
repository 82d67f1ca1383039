import numpy as np
import pytest

from inference.errors import MalformedAnswer, ModelUnavailable
from inference.local_embedder import RECIPE
from inference.models import embedder, embedder_if_ready, reset_models
from tests.inference.provider import Reply, document, refuses


@pytest.fixture(scope="module")
def local():
    reset_models()
    return embedder()


def vectors_of(size):
    def reply(body):
        rows = [{"index": i, "embedding": [len(text)] + [1] * (size - 1)} for i, text in enumerate(body["input"])]
        return document({"data": rows[::-1]})

    return reply


def test_a_translation_is_nearer_than_another_subject(local):
    question, translation, other = local.embed(
        ["What is cost accounting?", "¿Qué es la contabilidad de costos?", "How do cells divide?"]
    )

    assert question @ translation > 0.85
    assert question @ other < 0.4


def test_a_vector_does_not_depend_on_the_other_texts(local):
    texts = ["What is a ledger?", *(f"Filler {'text ' * count}" for count in range(10))]

    assert np.array_equal(local.embed(texts)[0], local.embed(texts[:1])[0])


def test_any_text_gives_a_unit_vector(local):
    vectors = local.embed(["", " ", "\ud800\0", "😀", "x" * 20_000])

    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert local.embed([]).shape == (0, 384)


def test_text_beyond_the_window_is_ignored(local):
    assert np.array_equal(*local.embed(["debit " * 200, "debit " * 200 + "photosynthesis " * 1000]))


def test_one_on_disk_is_loaded_without_the_hub(local, configure, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    configure()

    assert embedder_if_ready().name == local.name


def test_a_failed_download_is_not_repeated_on_every_call(configure, tmp_path, monkeypatch):
    attempts = []

    def offline(*args, **options):
        attempts.append(args)
        raise OSError("No route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    configure(ELA_MODEL_DIR=tmp_path)

    assert (embedder_if_ready(), attempts) == (None, [])
    for _ in range(3):
        with pytest.raises(ModelUnavailable, match="No route"):
            embedder()
    assert len(attempts) == 1


def test_a_damaged_model_says_what_to_delete(configure, tmp_path):
    (tmp_path / RECIPE.folder).mkdir()
    configure(ELA_MODEL_DIR=tmp_path)

    with pytest.raises(ModelUnavailable, match="Delete"):
        embedder()
    assert embedder_if_ready() is None


@pytest.mark.parametrize("size", [384, 768, 1536])
def test_remote_vectors_of_any_size_come_back_in_order(configure, provider, size):
    provider.script(vectors_of(size))
    configure(OPENAI_BASE_URL=provider.url, ELA_EMBEDDING_MODEL="e5")

    vectors = embedder_if_ready().embed(["x" * length for length in range(1, 41)])

    assert vectors.shape == (40, size)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert np.all(np.diff(vectors[:, 0]) > 0)
    assert "dimensions" not in provider.requests[0]


def test_dimensions_are_opt_in_and_part_of_the_name(configure, provider):
    provider.script(vectors_of(256))
    configure(OPENAI_BASE_URL=provider.url, ELA_EMBEDDING_MODEL="e5", ELA_EMBEDDING_DIMENSIONS=256)

    embedder().embed(["a"])

    assert (embedder().name, provider.requests[0]["dimensions"]) == ("e5@256", 256)


def test_the_chat_key_is_not_sent_to_another_embedding_endpoint(configure, provider):
    provider.script(vectors_of(8))
    configure(OPENAI_API_KEY="sk-chat", ELA_EMBEDDING_BASE_URL=provider.url, ELA_EMBEDDING_MODEL="e5")

    embedder().embed(["a"])

    assert provider.keys == ["unset"]


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (refuses("No", 401), ModelUnavailable),
        (Reply([b"<html>"]), MalformedAnswer),
        (document({"data": []}), MalformedAnswer),
        (document({"data": [{"embedding": []}]}), MalformedAnswer),
        (document({"data": [{"embedding": [0, 0]}]}), MalformedAnswer),
    ],
)
def test_a_failing_embedding_endpoint_is_a_named_error(configure, provider, reply, error):
    provider.script(reply)
    configure(OPENAI_BASE_URL=provider.url, ELA_EMBEDDING_MODEL="e5")

    with pytest.raises(error):
        embedder().embed(["a"])
