"""A world file: a simulated population, and how often each strategy helps it."""

import json
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError, model_validator

from domain.vocabulary import Intent, Level, Sentiment
from rl.cells import State

MOST_BYTES = 2_000_000

Chance = Annotated[float, Field(ge=0, le=1, strict=True)]
# A name reaches the log, where a spreadsheet must not take it for a formula.
Strategy = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_+-]{0,31}$")]
_any_case = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class BadWorld(Exception):
    pass


class Context(BaseModel):
    intent: Annotated[Intent, _any_case]
    level: Annotated[Level, _any_case]
    sentiment: Annotated[Sentiment, _any_case]
    weight: Annotated[float, Field(ge=0, le=1e12, strict=True)]
    helps: dict[Annotated[str, _any_case], Chance]

    @property
    def state(self) -> State:
        return State(self.intent, self.level, self.sentiment)


class World(BaseModel):
    feedback_rate: Chance
    flip_rate: Chance
    allowed: dict[
        Annotated[Intent, _any_case],
        Annotated[list[Annotated[Strategy, _any_case]], Field(min_length=1, max_length=16)],
    ]  # the heuristic's choice first
    contexts: Annotated[list[Context], Field(min_length=1)]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        for intent, strategies in self.allowed.items():
            if len(set(strategies)) < len(strategies):
                raise ValueError(f"allowed.{intent} names a strategy twice")
        for place, context in enumerate(self.contexts):
            if context.intent not in self.allowed:
                raise ValueError(f"contexts.{place} has the intent {context.intent}, which `allowed` does not list")
            if missing := [name for name in self.allowed[context.intent] if name not in context.helps]:
                raise ValueError(f"contexts.{place}.helps has no chance for {missing[0]}")
        if not any(context.weight for context in self.contexts):
            raise ValueError("every context has a weight of 0")
        return self


def read_world(path: Path) -> World:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise BadWorld(f"{path} is larger than {MOST_BYTES // 1_000_000} MB.")
        if not isinstance(parsed := json.loads(content), dict):
            raise BadWorld(f"{path} is not a world: it must hold one JSON object.")
        return World.model_validate(parsed)
    except OSError as error:
        raise BadWorld(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(part) for part in fault["loc"] if part != "[key]")
        cause = fault["msg"].removeprefix("Value error, ")
        raise BadWorld(f"{path} is not a world: {f'{where}: ' if where else ''}{cause}.") from None
    except (ValueError, RecursionError) as error:
        raise BadWorld(f"{path} is not JSON: {error}.") from None
