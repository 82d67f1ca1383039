"""The functions that the tutor's own plugin adds. docs/plugin-protocol.md describes them."""

import hmac

from pydantic import Field

from moodle_client.client import MoodleClient, Reply


class OpenAttempt(Reply):
    id: int
    quiz: int = Field(ge=0, lt=2**63)
    course: int
    name: str = Field(pattern=r"^[^\x00]*$")
    timed: bool
    ends: int = Field(ge=0, lt=2**37)  # 0 if never
    lastactivity: int = Field(ge=0, lt=2**37)


class Access(Reply):
    enrolled: bool
    modules: frozenset[int]


class RestrictedText(Reply):
    key: str
    title: str
    html: str
    url: str


class RestrictedFile(Reply):
    filename: str
    filepath: str
    filesize: int
    timemodified: int
    fileurl: str


class RestrictedModule(Reply):
    id: int
    modname: str
    name: str
    url: str
    texts: list[RestrictedText]
    files: list[RestrictedFile]


class _Courses(Reply):
    courses: list[int]


class _Attempts(Reply):
    attempts: list[OpenAttempt]


class _Restricted(Reply):
    modules: list[RestrictedModule]


def signing_key(records_token: str) -> bytes:
    return hmac.digest(records_token.encode(), b"ela-tutor signing key", "sha256")


def switched_on_courses(client: MoodleClient) -> list[int]:
    return client.call("local_elatutor_get_courses", _Courses).courses


def open_attempts(client: MoodleClient, user_id: int) -> list[OpenAttempt]:
    return client.call("local_elatutor_get_attempts", _Attempts, userid=user_id).attempts


def access_of(client: MoodleClient, course_id: int, user_id: int) -> Access:
    return client.call("local_elatutor_get_access", Access, courseid=course_id, userid=user_id)


def restricted_modules(client: MoodleClient, course_id: int) -> list[RestrictedModule]:
    return client.call("local_elatutor_get_restricted", _Restricted, courseid=course_id).modules
