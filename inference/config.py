"""What an operator can set about models through the environment."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_cache_path
from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from inference.errors import ModelUnavailable

Agent = Literal[
    "translator", "receiver", "pedagogical", "technical", "analytical", "empathetic", "ethical",
    "cartographer", "referee", "examiner", "quizmaster", "analyst", "planner", "reflector", "scout",
]  # fmt: skip


def _items(value: str | list[str]) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _models_by_agent(value: str | dict[str, str]) -> dict[str, str]:
    if not isinstance(value, str):
        return value
    pairs = [item.partition("=") for item in _items(value)]
    if not all(model.strip() for _, _, model in pairs):
        raise ValueError("expected agent=model pairs, separated by commas")
    return {agent.strip().lower(): model.strip() for agent, _, model in pairs}


def _unless_none(model: str | None) -> str | None:
    return None if (model or "").lower() == "none" else model


def _sendable(key: SecretStr) -> SecretStr:
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise ValueError("holds a character that cannot be sent in a header")
    return key


Key = Annotated[SecretStr, AfterValidator(_sendable)]


class _Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ELA_")

    model_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_cache_path("ela-tutor") / "models"
    )
    base_url: AnyHttpUrl | None = Field(None, validation_alias="OPENAI_BASE_URL")
    api_key: Key | None = Field(None, validation_alias="OPENAI_API_KEY")
    model_timeout: Annotated[float, Field(gt=0, le=3600)] | None = None
    model_retries: Annotated[int, Field(ge=0, le=10)] = 2

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, values: dict[str, Any]) -> dict[str, Any]:
        stripped = {name: value.strip() if isinstance(value, str) else value for name, value in values.items()}
        return {name: value for name, value in stripped.items() if value != ""}

    @classmethod
    def read(cls) -> Self:
        """Raises `ModelUnavailable` naming each wrong setting, without its value."""
        try:
            return cls()
        except ValidationError as error:
            faults = (f"{_variable(str(fault['loc'][0]))}: {fault['msg']}" for fault in error.errors())
            raise ModelUnavailable("; ".join(faults)) from None

    @property
    def has_endpoint(self) -> bool:
        return bool(self.base_url or self.api_key)


def _variable(field: str) -> str:
    return field if field.startswith("OPENAI_") else f"ELA_{field.upper()}"


class ChatConfig(_Config):
    chat_model: str | None = None
    vision_model: Annotated[str | None, AfterValidator(_unless_none)] = None
    agent_models: Annotated[dict[Agent, str], NoDecode, BeforeValidator(_models_by_agent)] = {}
    buffered_models: Annotated[list[str], NoDecode, BeforeValidator(_items)] = []
    context_window: Annotated[int, Field(ge=1024)] | None = None
    fallback_model: Annotated[str | None, AfterValidator(_unless_none)] = None
    fallback_base_url: AnyHttpUrl | None = None
    fallback_api_key: Key | None = None
    fallback_context_window: Annotated[int, Field(ge=1024)] | None = None

    @property
    def fallback(self) -> Self | None:
        """The second model's settings, as if it were the only one."""
        if not (self.fallback_model and self.has_endpoint) or self.is_off:
            return None
        own_key = self.api_key if self.fallback_base_url is None else None  # never sent to another address
        second = {
            "chat_model": self.fallback_model,
            "base_url": self.fallback_base_url or self.base_url,
            "api_key": self.fallback_api_key or own_key,
            "context_window": self.fallback_context_window or self.context_window,
        }
        return self.model_copy(update={**second, "agent_models": {}, "vision_model": None, "fallback_model": None})

    @property
    def is_off(self) -> bool:
        return (self.chat_model or "").lower() == "none"

    def is_buffered(self, model: str) -> bool:
        return any(fnmatchcase(model.lower(), pattern.lower()) for pattern in self.buffered_models)


class EmbeddingConfig(_Config):
    embedding_model: str | None = None
    embedding_base_url: AnyHttpUrl | None = None
    embedding_api_key: Key | None = None
    embedding_dimensions: PositiveInt | None = None
    embedding_threads: PositiveInt | None = None
