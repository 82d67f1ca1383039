"""This process's models, as the environment sets them."""

from inference.chat import ChatModel
from inference.config import read_config
from inference.embedding import Embedder
from inference.errors import ModelUnavailable
from inference.lazy import Lazy
from inference.status import ChatStatus, ProgressLines
from inference.store import obtain

__all__ = ["ChatStatus", "chat_model", "chat_status", "embedder", "embedder_if_ready", "reset_models", "start_models"]


def _load_embedder() -> Embedder:
    from inference.local_embedder import RECIPE, LocalEmbedder

    return LocalEmbedder(obtain(RECIPE, read_config().model_dir, ProgressLines("Embedding model")))


_embedder = Lazy(_load_embedder, retry_seconds=60)


def embedder() -> Embedder:
    """Waits for the download on first use. Raises `ModelUnavailable` when it cannot be had."""
    return _embedder.get()


def embedder_if_ready() -> Embedder | None:
    """Loads one that is on disk, but never waits for a download."""
    from inference.local_embedder import RECIPE

    if _embedder.value or (read_config().model_dir / RECIPE.folder).is_dir():
        return _embedder.get_or_none()
    return None


def chat_model(agent: str) -> ChatModel:
    """Never waits. Raises `ModelUnavailable`, with the reason, when none is set or ready."""
    raise ModelUnavailable(chat_status().detail)


def chat_status() -> ChatStatus:
    return ChatStatus("none", detail="No chat model is set.")


def start_models() -> None:
    """Fetch, load and warm the models in the background. For the process that runs turns; safe to repeat."""
    _embedder.warm()


def reset_models() -> None:
    """Stop and forget the models, so that the environment is read again."""
    global _embedder
    _embedder = Lazy(_load_embedder, retry_seconds=60)
