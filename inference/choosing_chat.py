"""Which chat model the settings call for. A client or runtime takes seconds to import, so only that one is."""

import logging
from typing import Protocol, runtime_checkable

from inference.chat import ChatModel
from inference.config import ChatConfig
from inference.errors import ModelUnavailable
from inference.status import ChatStatus

logger = logging.getLogger(__name__)


class Chat(Protocol):
    def model(self, agent: str) -> ChatModel: ...
    def status(self) -> ChatStatus: ...
    def start(self) -> None: ...
    def stop(self) -> None: ...


@runtime_checkable
class Seeing(Protocol):
    def vision(self) -> ChatModel | None: ...


class NoChat:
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


def choose_chat(name: str = "") -> Chat:
    try:
        config = ChatConfig.read()
        if name:
            config = config.model_copy(update={"chat_model": name, "agent_models": {}, "fallback_model": None})
        if config.is_off:
            return NoChat(ChatStatus("none", detail="No chat model is set."))
        if config.has_endpoint:
            from inference.remote_chat import RemoteChat

            return RemoteChat(config)
        from inference.local_chat import LocalChat

        return LocalChat(config)
    except ModelUnavailable as error:
        logger.error("There is no chat model. %s", error)
        return NoChat(ChatStatus("failed", detail=str(error)))
