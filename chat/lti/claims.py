"""What a launch says. Claims that are not declared here, such as `return_url`, are dropped."""

from typing import Annotated, Literal

import jwt
from pydantic import AliasPath, BaseModel, Field, ValidationError

from chat.lti.refusal import Refusal

INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"

MoodleId = Annotated[int, Field(gt=0, lt=2**63)]


def _claim(name: str, *inside: str) -> AliasPath:
    return AliasPath(f"https://purl.imsglobal.org/spec/lti/claim/{name}", *inside)


class Claims(BaseModel, frozen=True):
    iss: str
    aud: str | tuple[str]
    exp: int
    nonce: str
    message_type: Literal["LtiResourceLinkRequest"] = Field(validation_alias=_claim("message_type"))
    user_id: MoodleId = Field(validation_alias="sub")
    username: str = Field("", validation_alias=_claim("ext", "user_username"))  # absent when names are withheld
    name: str = ""
    email: str = ""
    roles: list[str] = Field(validation_alias=_claim("roles"))
    locale: str = Field("", validation_alias=_claim("launch_presentation", "locale"))
    time_zone: str = Field("", validation_alias=_claim("custom", "timezone"))
    course_id: MoodleId = Field(validation_alias=_claim("context", "id"))
    course_code: str = Field(validation_alias=_claim("context", "label"))
    course_title: str = Field(validation_alias=_claim("context", "title"))  # plain text, unlike a web service's

    @property
    def is_instructor(self) -> bool:
        return INSTRUCTOR in self.roles


def unverified_claims(id_token: str) -> Claims:
    try:
        return Claims.model_validate(jwt.decode(id_token, options={"verify_signature": False}))
    except jwt.InvalidTokenError:
        raise Refusal("invalid", "The id_token is missing or malformed.") from None
    except ValidationError as error:
        fault = error.errors()[0]  # without its input
        raise Refusal("invalid", f"{fault['loc'][0]}: {fault['msg']}") from None
