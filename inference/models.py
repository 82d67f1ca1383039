"""This process's models, as the environment sets them.

The clients and runtimes take seconds to import, so each is imported only once the settings call for it.
"""

import logging
import threading
from contextlib import suppress
from typing import Protocol

from inference.chat import ChatModel
from inference.config import ChatConfig, EmbeddingConfig
from inference.embedding import Embedder
from inference.errors import ModelUnavailable
from inference.lazy import Lazy
from inference.status import ChatStatus, ProgressLines
from inference.store import obtain

__all__ = [
    "ChatStatus",
    "chat_model",
    "chat_status",
    "embedder",
    "embedder_if_ready",
    "reset_models",
    "start_models",
    "stop_chat_model",
]

logger = logging.getLogger(__name__)


class _Chat(Protocol):
    def model(self, agent: str) -> ChatModel: ...
    def status(self) -> ChatStatus: ...
    def start(self) -> None: ...
    def stop(self) -> None: ...


class _NoChat:
    def __init__(self, status: ChatStatus) -> None:
        self._status = status

    def model(self, agent: str) -> ChatModel:
        raise ModelUnavailable(self._status.detail)

    def status(self) -> ChatStatus:
        return self._status

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass


def _choose_chat() -> _Chat:
    try:
        config = ChatConfig.read()
        if config.is_off:
            return _NoChat(ChatStatus("none", detail="No chat model is set."))
        if config.has_endpoint:
            from inference.remote_chat import RemoteChat

            return RemoteChat(config)
        from inference.local_chat import LocalChat

        return LocalChat(config)
    except ModelUnavailable as error:
        logger.error("There is no chat model. %s", error)
        return _NoChat(ChatStatus("failed", detail=str(error)))


def _load_embedder() -> Embedder:
    config = EmbeddingConfig.read()
    if config.embedding_model:
        from inference.remote_embedder import RemoteEmbedder

        return RemoteEmbedder(config)
    from inference.local_embedder import RECIPE, LocalEmbedder

    return LocalEmbedder(obtain(RECIPE, config.model_dir, ProgressLines("Embedding model")))


def _embedder_needs_download() -> bool:
    from inference.local_embedder import RECIPE

    config = EmbeddingConfig.read()
    return not (config.embedding_model or (config.model_dir / RECIPE.folder).is_dir())


class _Models:
    def __init__(self) -> None:
        self.chat = Lazy(_choose_chat, retry_seconds=0)
        self.embedder = Lazy(_load_embedder, retry_seconds=60)
        self.started = False

    def start(self) -> None:
        self.chat.get().start()
        self.embedder.warm()


_models = _Models()


def embedder() -> Embedder:
    """Waits for the download on first use. Raises `ModelUnavailable` when it cannot be had."""
    return _models.embedder.get()


def embedder_if_ready() -> Embedder | None:
    """Loads one that is on disk, but never waits for a download."""
    with suppress(ModelUnavailable):
        if _models.embedder.value or not _embedder_needs_download():
            return _models.embedder.get()
    if _models.started:
        _models.embedder.warm()  # the first download may have failed
    return None


def chat_model(agent: str) -> ChatModel:
    """Never waits for the network or a model. Raises `ModelUnavailable`, with the reason, when none is ready."""
    return _models.chat.get().model(agent)


def has_chat_endpoint() -> bool:
    """The built-in model is too slow and too weak for background work, which would keep students waiting."""
    with suppress(ModelUnavailable):
        config = ChatConfig.read()
        return config.has_endpoint and not config.is_off
    return False


def chat_status() -> ChatStatus:
    return _models.chat.get().status()


def start_models() -> None:
    """Fetch, load and warm the models in the background. For the process that runs turns; safe to repeat."""
    if not _models.started:
        _models.started = True
        threading.Thread(target=_models.start, name="start-models", daemon=True).start()


def stop_chat_model() -> None:
    """The next use reads the environment again."""
    stale, _models.chat = _models.chat, Lazy(_choose_chat, retry_seconds=0)
    if _models.started or stale.value:
        stale.get().stop()


def reset_models() -> None:
    """Stop and forget the embedder too."""
    global _models
    stop_chat_model()
    _models = _Models()
