"""Calling outside tools side by side, each under the rules of its level of trust."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.core.cache import cache

from courses.models import Enrolment
from storage.connections import release_connection
from toolbox import audit
from toolbox.consent import servers_agreed
from toolbox.models import Tool
from toolbox.outside import schemas
from toolbox.outside.discovery import bound_argument, store
from toolbox.outside.failures import Failure, ToolFailed
from toolbox.outside.results import Content, content_of
from toolbox.trust import Trust

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import Tool as Listing

MOST_CALLS = 3  # in a turn
MOST_ARGUMENT_CHARACTERS = 2000
REST_SECONDS = 30  # so that a dead server costs one student the wait, not the whole class
_OF_THE_SERVER = (Failure.UNREACHABLE, Failure.TOO_SLOW, Failure.DENIED)


@dataclass(frozen=True)
class Call:
    tool: Tool
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Outcome:
    call: Call
    content: Content | None = None
    failure: Failure | None = None
    is_cached: bool = False


def call_tools(calls: Sequence[Call], enrolment: Enrolment) -> list[Outcome]:
    """One outcome for each call within the limit. Never slower than the slowest server's timeout."""
    started = [(call, _start(call, enrolment)) for call in calls[:MOST_CALLS]]
    return [each if isinstance(each, Outcome) else _finish(call, each) for call, each in started]


def _start(call: Call, enrolment: Enrolment) -> "Outcome | Future[Content | list[Listing]]":
    from toolbox.outside.connecting import in_session, listings_of

    tool, server, arguments = call.tool, call.tool.server, dict(call.arguments)
    if bound := bound_argument(server):  # whoever the model named, it is this student
        arguments[bound] = enrolment.person.username
    if len(json.dumps(arguments)) > MOST_ARGUMENT_CHARACTERS or not schemas.fits(arguments, tool.schema):
        return Outcome(call, failure=Failure.BAD_ARGUMENTS)
    if server.trust == Trust.PUBLIC and (kept := cache.get(_key(call))):
        return Outcome(call, kept, is_cached=True)
    if cache.get(f"tool-server-rests:{server.pk}"):
        return Outcome(call, failure=Failure.RESTING)
    if server.trust == Trust.LEARNER:
        is_agreed = server.pk in servers_agreed(enrolment)
        audit.record(enrolment, f"{server.name}: {tool.name}", audit.Action.READ if is_agreed else audit.Action.REFUSED)
        if not is_agreed:
            return Outcome(call, failure=Failure.NO_CONSENT)

    async def call_unless_changed(client: "Client") -> "Content | list[Listing]":
        listings = await listings_of(client)
        if tool.approved_digest not in map(schemas.digest_of, listings):
            return listings
        return content_of(await client.call_tool(tool.name, arguments))

    return in_session(server, call_unless_changed)


def _finish(call: Call, running: "Future[Content | list[Listing]]") -> Outcome:
    server = call.tool.server
    release_connection()
    try:
        answer = running.result()
    except ToolFailed as error:
        if error.failure in _OF_THE_SERVER:
            cache.set(f"tool-server-rests:{server.pk}", True, REST_SECONDS)
        return Outcome(call, failure=error.failure)
    if isinstance(answer, list):
        store(server, answer)
        return Outcome(call, failure=Failure.CHANGED)
    if server.trust == Trust.PUBLIC:
        cache.set(_key(call), answer, server.cache_minutes * 60)
    return Outcome(call, answer)


def _key(call: Call) -> str:
    asked = json.dumps([call.tool.pk, call.tool.digest, call.tool.server.address, call.arguments], sort_keys=True)
    return f"tool-result:{hashlib.sha256(asked.encode()).hexdigest()}"
