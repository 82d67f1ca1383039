"""Multilingual sentence embeddings on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from inference.embedding import Vectors, opening
from inference.errors import ModelUnavailable
from inference.store import Recipe
from inference.tokenizing import Tokenizer

PARALLEL_FROM = 8  # texts


def _convert(source: Path, target: Path) -> None:
    from inference.bert_graph import write_encoder  # imports onnx, which nothing else needs

    write_encoder(source, target / "model.onnx")


RECIPE = Recipe(
    folder="paraphrase-multilingual-MiniLM-L12-v2-int8",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    files=["config.json", "model.safetensors"],
    convert=_convert,
)


def _convert_for_tools(source: Path, target: Path) -> None:
    from inference.bert_graph import write_encoder

    write_encoder(source, target / "model.onnx", first_token=True)


# Trained to match a query with a passage, as choosing a tool needs. The other matches sentences that say the same.
TOOL_RECIPE = Recipe(
    folder="granite-embedding-107m-multilingual-int8",
    repository="ibm-granite/granite-embedding-107m-multilingual",
    files=["config.json", "model.safetensors"],
    convert=_convert_for_tools,
)


class LocalEmbedder:
    """Runs each text alone: activations are quantised over a whole input, so batch mates would shift its vector."""

    def __init__(self, folder: Path, tokenizer: Tokenizer, threads: int | None = None) -> None:
        self.name = folder.name
        self._tokenizer = tokenizer
        self._threads = threads or os.cpu_count()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # turns run side by side; a pool for each would only contend
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        except Exception as error:  # the library has no class of its own for a damaged file
            raise ModelUnavailable(f"The embedding model is damaged. Delete {folder} to fetch it again.") from error
        self._dimensions: int = self._session.get_outputs()[0].shape[1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        if len(texts) < PARALLEL_FROM or self._threads == 1:
            rows = [self._vector(text) for text in texts]
        else:
            with ThreadPoolExecutor(self._threads, "embed") as pool:
                rows = list(pool.map(self._vector, texts))
        return np.array(rows, dtype=np.float32).reshape(len(texts), self._dimensions)

    def _vector(self, text: str) -> Vectors:
        tokens = np.array([self._tokenizer.ids(opening(text))], dtype=np.int64)
        pooled: Vectors = self._session.run(None, {"tokens": tokens})[0][0]
        return pooled / np.linalg.norm(pooled)
