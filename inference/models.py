"""This process's models, as the environment sets them."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

from inference.chat import ChatModel
from inference.choosing_chat import Chat, NoChat, Seeing, choose_chat
from inference.choosing_embedder import built_in_embedder, embedder_for, needs_download
from inference.config import ChatConfig, EmbeddingConfig
from inference.embedding import Embedder
from inference.errors import ModelUnavailable
from inference.lazy import Lazy
from inference.status import ChatStatus, ProgressLines

__all__ = [
    "ChatStatus",
    "chat_model",
    "chat_status",
    "embedder",
    "embedder_if_ready",
    "embedder_named",
    "embedder_status",
    "is_local_chat_model",
    "reset_models",
    "start_models",
    "stop_chat_model",
    "tool_embedder",
    "tool_embedder_if_ready",
    "using_chat_model",
    "vision_model",
    "without_chat_model",
]

BUILT_IN_EMBEDDER = "local"
_POLL_SECONDS = 0.2


def _load_embedder() -> Embedder:
    return embedder_for(EmbeddingConfig.read())


def embedder_named(name: str) -> Embedder:
    """One of the endpoint's, or the built-in one. The process keeps its own. Raises `ModelUnavailable`."""
    model = None if name.lower() == BUILT_IN_EMBEDDER else name
    return embedder_for(
        EmbeddingConfig.read().model_copy(update={"embedding_model": model, "embedding_dimensions": None})
    )


def _load_tool_embedder() -> Embedder:
    config = EmbeddingConfig.read()
    if config.embedding_model:
        return embedder()
    from inference.local_embedder import TOOL_RECIPE

    return built_in_embedder(TOOL_RECIPE, config, ProgressLines("Embedding model for tools"))


class _Models:
    def __init__(self) -> None:
        self.chat = Lazy(choose_chat, retry_seconds=0)
        self.embedder = Lazy(_load_embedder, retry_seconds=60)
        self.tool_embedder = Lazy(_load_tool_embedder, retry_seconds=60)
        self.started = False

    def start(self) -> None:
        self.chat.get().start()
        self.embedder.warm()


_models = _Models()
_chosen_chat: ContextVar[Chat | None] = ContextVar("chosen_chat", default=None)


def embedder() -> Embedder:
    """Waits for the download on first use. Raises `ModelUnavailable` when it cannot be had."""
    return _models.embedder.get()


def embedder_if_ready() -> Embedder | None:
    """Loads one that is on disk, but never waits for a download."""
    with suppress(ModelUnavailable):
        if _models.embedder.value or not needs_download():
            return _models.embedder.get()
    if _models.started:
        _models.embedder.warm()  # the first download may have failed
    return None


def tool_embedder() -> Embedder:
    """The endpoint's embedder, or else a second built-in one. Waits and raises as `embedder` does."""
    return _models.tool_embedder.get()


def tool_embedder_if_ready() -> Embedder | None:
    """Never waits for a download. A process that runs turns starts it."""
    with suppress(ModelUnavailable):
        if _models.tool_embedder.value or not (needs_download() or needs_download(for_tools=True)):
            return tool_embedder()
    if _models.started:
        _models.tool_embedder.warm()
    return None


def chat_model(agent: str) -> ChatModel:
    """Never waits for the network or a model. Raises `ModelUnavailable`, with the reason, when none is ready."""
    return (_chosen_chat.get() or _models.chat.get()).model(agent)


def vision_model() -> ChatModel | None:
    """The one that is set, if the chat model is an endpoint's."""
    chat = _chosen_chat.get() or _models.chat.get()
    return chat.vision() if isinstance(chat, Seeing) else None


@contextmanager
def using_chat_model(name: str) -> Iterator[str]:
    """Within the block, and in the flows that it runs, `chat_model` gives this model. Other threads keep theirs.

    `name` is what ELA_CHAT_MODEL takes, or empty for the process's own. Waits until the model is ready, and yields
    its name, which is empty for `none`. Raises `ModelUnavailable`.
    """
    with ExitStack() as cleanup:
        if name:
            chat = choose_chat(name)
            cleanup.callback(chat.stop)
        else:
            chat = _models.chat.get()
        chat.start()
        while (status := chat.status()).state in ("fetching", "loading"):
            time.sleep(_POLL_SECONDS)
        if status.state == "failed":
            raise ModelUnavailable(status.detail)
        cleanup.callback(_chosen_chat.reset, _chosen_chat.set(chat))
        yield status.model


@contextmanager
def without_chat_model(reason: str) -> Iterator[None]:
    """Within the block, and in the flows that it runs, it is as if none were set."""
    token = _chosen_chat.set(NoChat(ChatStatus("none", detail=reason)))
    try:
        yield
    finally:
        _chosen_chat.reset(token)


def has_chat_endpoint() -> bool:
    """The built-in model is too slow and too weak for background work, which would keep students waiting."""
    with suppress(ModelUnavailable):
        config = ChatConfig.read()
        return config.has_endpoint and not config.is_off
    return False


def is_local_chat_model(name: str) -> bool:
    """Whether `using_chat_model(name)` would run a model on this machine."""
    config = ChatConfig.read()
    return not config.has_endpoint and (name or config.chat_model or "").lower() != "none"


def chat_status() -> ChatStatus:
    return (_chosen_chat.get() or _models.chat.get()).status()


def embedder_status() -> ChatStatus:
    """Loads nothing. `none`: this process has not needed it yet."""
    lazy = _models.embedder
    if lazy.value:
        return ChatStatus("ready", lazy.value.name)
    if lazy.failure:
        return ChatStatus("failed", detail=lazy.failure)
    if not _models.started:
        return ChatStatus("none")
    return ChatStatus("fetching" if needs_download() else "loading")


def start_models() -> None:
    """Fetch, load and warm the models in the background. For the process that runs turns; safe to repeat."""
    if not _models.started:
        _models.started = True
        threading.Thread(target=_models.start, name="start-models", daemon=True).start()


def stop_chat_model() -> None:
    """The next use reads the environment again."""
    stale, _models.chat = _models.chat, Lazy(choose_chat, retry_seconds=0)
    if _models.started or stale.value:
        stale.get().stop()


def reset_models() -> None:
    """Stop and forget the embedder too."""
    global _models
    stop_chat_model()
    _models = _Models()
