"""What an operator can set about models through the environment."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_cache_path
from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from inference.errors import ModelUnavailable

OPENAI_URL = "https://api.openai.com/v1"

Agent = Literal["translator", "receiver", "pedagogical", "technical", "analytical", "empathetic", "ethical"]


def _items(value: str | list[str]) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _models_by_agent(value: str | dict[str, str]) -> dict[str, str]:
    if not isinstance(value, str):
        return value
    pairs = [item.partition("=") for item in _items(value)]
    if not all(model.strip() for _, _, model in pairs):
        raise ValueError("expected agent=model pairs, separated by commas")
    return {agent.strip().lower(): model.strip() for agent, _, model in pairs}


class ModelConfig(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ELA_", validate_by_name=True)

    model_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_cache_path("ela-tutor") / "models"
    )

    openai_base_url: AnyHttpUrl | None = Field(None, validation_alias="OPENAI_BASE_URL")
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    chat_model: str | None = None
    agent_models: Annotated[dict[Agent, str], NoDecode, BeforeValidator(_models_by_agent)] = {}
    buffered_models: Annotated[list[str], NoDecode, BeforeValidator(_items)] = []
    context_window: Annotated[int, Field(ge=1024)] | None = None
    model_timeout: PositiveFloat | None = None
    model_retries: NonNegativeInt = 2

    embedding_model: str | None = None
    embedding_base_url: AnyHttpUrl | None = None
    embedding_api_key: SecretStr | None = None
    embedding_dimensions: PositiveInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, values: dict[str, Any]) -> dict[str, Any]:
        stripped = {name: value.strip() if isinstance(value, str) else value for name, value in values.items()}
        return {name: value for name, value in stripped.items() if value != ""}

    @property
    def chat_is_off(self) -> bool:
        return (self.chat_model or "").lower() == "none"

    @property
    def chat_is_remote(self) -> bool:
        return bool(self.openai_base_url or self.openai_api_key)

    def is_buffered(self, model: str) -> bool:
        return any(fnmatchcase(model.lower(), pattern.lower()) for pattern in self.buffered_models)


def read_config() -> ModelConfig:
    """The settings in the environment. Raises `ModelUnavailable` naming each wrong one, without its value."""
    try:
        return ModelConfig()
    except ValidationError as error:
        faults = (f"{_variable(str(fault['loc'][0]))}: {fault['msg']}" for fault in error.errors())
        raise ModelUnavailable("; ".join(faults)) from None


def _variable(field: str) -> str:
    return field.upper() if field.upper().startswith("OPENAI_") else f"ELA_{field.upper()}"
