import pytest

from inference.config import EmbeddingConfig
from inference.errors import ModelUnavailable
from inference.store import obtain
from inference.tokenizing import MOST_TOKENS, VOCABULARY, Tokenizer, tokenizer_in


def test_ids_are_those_that_the_models_were_trained_on():
    tokenizer = tokenizer_in(obtain(VOCABULARY, EmbeddingConfig.read().model_dir, lambda *_: None))

    assert tokenizer.ids("Hello world") == [0, 35378, 8999, 2]
    assert tokenizer.ids("🫠") == [0, 6, 3, 2]
    assert len(tokenizer.ids("word " * 500)) == MOST_TOKENS


def test_a_damaged_vocabulary_says_what_to_delete(tmp_path):
    (tmp_path / VOCABULARY.files[0]).write_text("cut off")

    with pytest.raises(ModelUnavailable, match="Delete"):
        Tokenizer(tmp_path)
