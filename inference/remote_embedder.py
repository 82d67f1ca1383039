"""Embeddings of any size from an OpenAI-compatible endpoint."""

from collections.abc import Sequence

import httpx2
import numpy as np
from pydantic import BaseModel, Field

from inference.config import EmbeddingConfig
from inference.embedding import Vectors, opening
from inference.endpoint import TIMEOUT, connect, named_failures, timeout
from inference.errors import MalformedAnswer, ModelUnavailable
from inference.masking import masked_text

BATCH = 32  # the default limit of Hugging Face's Text Embeddings Inference, the lowest among common servers


class _Row(BaseModel):
    embedding: list[float] = Field(min_length=1)
    index: int = 0


class _Rows(BaseModel):
    data: list[_Row]


class RemoteEmbedder:
    def __init__(self, config: EmbeddingConfig) -> None:
        if config.embedding_base_url:
            client = connect(config.embedding_base_url, config.embedding_api_key)  # never the chat provider's key
        elif config.has_endpoint or config.embedding_api_key:
            client = connect(config.base_url, config.embedding_api_key or config.api_key)
        else:
            raise ModelUnavailable("ELA_EMBEDDING_MODEL needs ELA_EMBEDDING_BASE_URL, OPENAI_BASE_URL or a key.")
        self._client = client.with_options(
            timeout=timeout(config.model_timeout or TIMEOUT), max_retries=config.model_retries
        )
        self._options: dict[str, object] = {"model": config.embedding_model, "encoding_format": "float"}
        self.name = str(config.embedding_model)
        if config.embedding_dimensions:  # LM Studio and others refuse the parameter
            self._options["dimensions"] = config.embedding_dimensions
            self.name += f"@{config.embedding_dimensions}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.empty((0, 0), dtype=np.float32)
        try:
            rows = [row for start in range(0, len(texts), BATCH) for row in self._rows(texts[start : start + BATCH])]
            vectors = np.array(rows, dtype=np.float32)
            with np.errstate(all="raise", under="ignore"):
                vectors /= np.linalg.norm(np.asarray_chkfinite(vectors), axis=1, keepdims=True)
        except (ValueError, FloatingPointError):
            raise MalformedAnswer("The endpoint did not return one usable vector for each text.") from None
        return vectors

    def _rows(self, texts: Sequence[str]) -> list[list[float]]:
        sent = [opening(masked_text(text)) or "." for text in texts]  # OpenAI refuses an empty text
        body = self._options | {"input": sent}
        with named_failures():
            response = self._client.post("/embeddings", cast_to=httpx2.Response, body=body)
        rows = sorted(_Rows.model_validate_json(response.content).data, key=lambda row: row.index)
        return [row.embedding for row, _ in zip(rows, texts, strict=True)]
