"""Servers that are started as commands. Only the server's own configuration can name one, never the console."""

from typing import Annotated, Self

from django.conf import settings
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from domain.authority import Authority
from toolbox.trust import Trust


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    command: str
    args: list[str] = []
    env: dict[str, str] = {}
    trust: Trust = Trust.PUBLIC
    authority: Authority = Authority.WEB
    readable: list[str] = Field([], description="At level B, the folders that its sandbox may read.")

    @model_validator(mode="after")
    def _ranks_below_the_teacher(self) -> Self:
        if self.authority.weight >= Authority.TEACHER.weight:
            raise ValueError("authority must be textbook, open or web")
        return self


Commands = dict[Annotated[str, StringConstraints(min_length=1, max_length=100)], Command]


def configured_commands() -> Commands:
    commands: Commands = settings.MCP_SERVERS
    return commands
