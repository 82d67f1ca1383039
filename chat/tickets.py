"""Tickets: the plugin's signed word on who is signed in to Moodle. docs/plugin-protocol.md describes them."""

from datetime import UTC, datetime
from typing import Annotated, Literal

import jwt
from django.core.cache import cache
from django.db import transaction
from pydantic import BaseModel, Field, StringConstraints, ValidationError

from courses.models import Course, Enrolment, Site, SpentNonce
from courses.moodle import site_at
from courses.moodle_roster import admit, moodle_course, moodle_person, note_staff_email
from courses.staff import STAFF_ROLES
from orchestrator.tasks import request_sync

CHAT_AUDIENCE, CONSOLE_AUDIENCE = "ela-chat", "ela-console"
LONGEST_LIFE_SECONDS = 300
CLOCK_LEEWAY_SECONDS = 30
FIRST_SYNC_RETRY_SECONDS = 300

Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot store that character


class BadTicket(Exception):
    """The message is for whoever runs the site: it names the check that failed."""


class Claims(BaseModel, strict=True, frozen=True):
    sub: str = Field(pattern=r"^[1-9][0-9]{0,17}$")
    username: Text = Field(min_length=1)
    name: Text = ""  # these two since version 0.5.0 of the plugin
    email: Text = ""
    course: int = Field(gt=0, lt=2**63)
    shortname: Text = Field(min_length=1)
    fullname: Text
    role: Literal["student", "assistant", "teacher"]
    tz: Text = Field(max_length=64)
    iat: int
    exp: int
    jti: Text = Field(min_length=1)


def redeem_chat_ticket(ticket: str) -> Enrolment:
    return _admit(*_verified(ticket, CHAT_AUDIENCE))


def redeem_console_ticket(ticket: str) -> Enrolment:
    site, claims = _verified(ticket, CONSOLE_AUDIENCE)
    if claims.role not in STAFF_ROLES:
        raise BadTicket("It is not a teacher's")
    last_accepted = datetime.fromtimestamp(claims.exp + CLOCK_LEEWAY_SECONDS, UTC)
    if not SpentNonce.spend(f"ticket {site.pk} {claims.jti}", last_accepted):
        raise BadTicket("It has been used")
    return _admit(site, claims)


def _verified(ticket: str, audience: str) -> tuple[Site, Claims]:
    try:
        issuer = jwt.decode(ticket, options={"verify_signature": False}).get("iss")
        if not isinstance(issuer, str) or (connected := site_at(issuer)) is None:
            raise BadTicket("Its issuer is not the address of a connected Moodle")
        site, moodle = connected
        payload = jwt.decode(
            ticket,
            moodle.signing_key,
            algorithms=["HS256"],
            audience=audience,
            leeway=CLOCK_LEEWAY_SECONDS,
            options={"strict_aud": True},
        )
        claims = Claims.model_validate(payload)
    except jwt.InvalidTokenError as error:
        raise BadTicket(str(error)) from None
    except ValidationError as error:
        raise BadTicket(f"Its claim {error.errors()[0]['loc'][0]} is missing or malformed") from None
    if claims.exp - claims.iat > LONGEST_LIFE_SECONDS:
        raise BadTicket(f"It lives longer than {LONGEST_LIFE_SECONDS} seconds")
    return site, claims


def _admit(site: Site, claims: Claims) -> Enrolment:
    with transaction.atomic():
        site.note_plugin()
        person = moodle_person(site, int(claims.sub), claims.username, claims.name)
        person.time_zone = claims.tz
        person.save(update_fields=["time_zone"])
        course = moodle_course(site, claims.course, claims.shortname, claims.fullname)
        enrolment = admit(person, course, Enrolment.Role(claims.role))
        note_staff_email(enrolment, claims.email)
    if course.synced_at is None:
        _start(course)
    return enrolment


def _start(course: Course) -> None:
    """The plugin signs only where a teacher has switched the tutor on, so its notice of that was lost or is late."""
    course.enabled = True
    course.save(update_fields=["enabled"])
    if cache.add(f"first-sync:{course.pk}", True, FIRST_SYNC_RETRY_SECONDS):  # a whole class may arrive at once
        request_sync(course)
