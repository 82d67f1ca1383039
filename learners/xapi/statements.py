"""The parts of an xAPI statement that the tutor reads. It ignores the rest."""

import hashlib
from datetime import UTC, datetime
from typing import Annotated, Any, Self
from uuid import UUID, uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from learners.tracing.answers import PASS_MARK

CONCEPTS_EXTENSION = "urn:ela:xapi:concepts"
VOIDED = "http://adlnet.gov/expapi/verbs/voided"
MAX_IRI, MAX_CONCEPTS = 500, 10

_VERDICTS = {"passed": 1.0, "failed": 0.0}
# Players attach the running score to these, and report it again at the end.
_IN_PASSING = {"launched", "initialized", "progressed", "suspended", "resumed", "exited", "terminated"}


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("It holds a control character")
    return text


Iri = Annotated[str, Field(min_length=1, max_length=MAX_IRI), AfterValidator(_printable)]
ConceptName = Annotated[str, Field(max_length=200)] | Annotated[int, Field(strict=True)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class Account(Part):
    name: str
    home_page: str = Field("", alias="homePage")


class Actor(Part):
    kind: str = Field("Agent", alias="objectType")
    account: Account | None = None
    mbox: str | None = None
    mbox_sha1sum: str | None = None


class Verb(Part):
    id: Iri


class Extensions(Part):
    concepts: list[ConceptName] = Field([], alias=CONCEPTS_EXTENSION, max_length=MAX_CONCEPTS)

    @field_validator("concepts", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return value if isinstance(value, list) else [value]


class Extended(Part):
    extensions: Extensions | None = None


class Definition(Extended):
    name: dict[str, str] | None = None  # by language


class Object(Part):
    kind: str = Field("Activity", alias="objectType")
    id: Iri | None = None
    definition: Definition | None = None


class Score(Part):
    scaled: float | None = Field(None, ge=-1, le=1)
    raw: float | None = None
    min: float | None = None
    max: float | None = None

    @model_validator(mode="after")
    def _within_its_range(self) -> Self:
        given = [value for value in (self.min, self.raw, self.max) if value is not None]
        if given != sorted(given):
            raise ValueError("`raw` must lie between `min` and `max`")
        return self

    @property
    def fraction(self) -> float | None:
        if self.scaled is not None:
            return max(0.0, self.scaled)
        lowest = self.min or 0.0
        if self.raw is None or self.max is None or self.max <= lowest:
            return None
        return min(1.0, max(0.0, (self.raw - lowest) / (self.max - lowest)))


class Result(Extended):
    score: Score | None = None
    success: bool | None = None


class Statement(Part):
    id: UUID | None = None
    actor: Actor
    verb: Verb
    object: Object
    result: Result | None = None
    context: Extended | None = None
    timestamp: datetime | None = None

    @field_validator("timestamp")
    @classmethod
    def _in_utc(cls, moment: datetime | None) -> datetime | None:
        if moment is None:
            return None
        if not 1970 <= moment.year < 9999:
            raise ValueError("The year is out of range")
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)

    @model_validator(mode="after")
    def _has_a_fitting_object(self) -> Self:
        if self.verb.id == VOIDED:
            if self.object.kind != "StatementRef":
                raise ValueError("The object of a voiding statement must be a StatementRef")
            try:
                UUID(self.object.id or "")
            except ValueError:
                raise ValueError("`object.id` must be the UUID of the statement to void") from None
        elif self.object.kind == "Activity" and not self.object.id:
            raise ValueError("`object.id` is required")
        return self

    @property
    def voids(self) -> UUID | None:
        return UUID(self.object.id) if self.verb.id == VOIDED else None

    @property
    def digest(self) -> str:
        """Of what happened. An activity's definition may differ between two copies of one statement."""
        facts = self.model_dump(exclude={"id": True, "object": {"definition"}})
        return hashlib.sha256(ascii(facts).encode()).hexdigest()

    def new_id(self) -> UUID:
        """For one that has none. With a timestamp it can be recognised, so that a retry does not count twice."""
        return UUID(self.digest[:32], version=4) if self.timestamp else uuid4()

    @property
    def score(self) -> float | None:
        """From 0 to 1, if it is evidence."""
        verb = self.verb.id.rstrip("/").rpartition("/")[2].lower()
        if self.object.kind != "Activity" or verb in _IN_PASSING:
            return None
        result = self.result or Result()
        fraction = result.score.fraction if result.score else None
        if (verdict := _VERDICTS.get(verb)) is not None:  # the activity's pass mark may not be ours
            return fraction if fraction is not None and (fraction >= PASS_MARK) == bool(verdict) else verdict
        if fraction is None and verb in ("answered", "scored") and result.success is not None:
            return float(result.success)
        return fraction

    @property
    def named_concepts(self) -> list[str | int]:
        parts = (self.result, self.context, self.object.definition)
        return next(
            (part.extensions.concepts for part in parts if part and part.extensions and part.extensions.concepts), []
        )

    @property
    def activity_names(self) -> list[str]:
        return list((self.object.definition.name or {}).values()) if self.object.definition else []
