"""What an operator can set through the environment. Models have their own settings in `inference.config`."""

from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rl.choice import Mode
from toolbox.outside.commands import Commands

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

CommaSeparated = Annotated[
    list[str],
    NoDecode,
    BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value),
]


def _networks(entries: list[str]) -> list[str]:
    """uvicorn would take a mistyped one for a name that matches nothing."""
    return [entry if entry == "*" else str(ip_network(entry, strict=False)) for entry in entries]


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ELA_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("ela-tutor"))
    database_url: str | None = Field(None, validation_alias="DATABASE_URL", pattern="^(postgres|postgresql|sqlite)://")
    redis_url: str | None = Field(None, validation_alias="REDIS_URL", pattern="^rediss?://")
    database_pool: PositiveInt = 10

    production: bool = False
    secret_key: str | None = None
    encryption_keys: str | None = None
    allowed_hosts: CommaSeparated = ["localhost", "127.0.0.1", "[::1]"]
    trusted_proxies: Annotated[CommaSeparated, AfterValidator(_networks)] = ["127.0.0.1", "::1"]
    metrics_token: str = ""
    log_format: Literal["plain", "json"] | None = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "WARNING"

    moodle_url: str = Field("", validation_alias="MOODLE_URL", pattern=r"^(https?://\S+)?$")
    moodle_token: str = Field("", validation_alias="MOODLE_TOKEN")
    moodle_content_token: str = Field("", validation_alias="MOODLE_CONTENT_TOKEN")
    sync_minutes: PositiveFloat = 60
    background_calls: NonNegativeInt = 100

    public_url: str = Field("", pattern=r"^(https?://\S+)?$")
    email_from: str = ""
    smtp_host: str = ""
    smtp_port: PositiveInt = 587
    smtp_security: Annotated[Literal["starttls", "tls", "none"], BeforeValidator(str.lower)] = "starttls"
    smtp_user: str = ""
    smtp_password: str = ""

    messages_per_minute: PositiveInt = 20
    messages_per_day: PositiveInt = 200
    retention_days: int = Field(365, ge=1, le=36500)
    record_days: int = Field(1095, ge=1, le=36500)
    trace_days: int = Field(30, ge=1, le=36500)
    upload_megabytes: NonNegativeInt = 20
    upload_storage_megabytes: PositiveInt = 250
    policy_mode: Mode = Mode.ADAPTIVE
    mcp_servers: Commands = {}
    audit_days: int = Field(730, ge=1, le=36500)

    worker_threads: PositiveInt = 100
    max_open_turns: PositiveInt = 2000
    lease_seconds: PositiveFloat = 20
    drain_seconds: NonNegativeFloat = 25
    heartbeat_file: Path | None = None
