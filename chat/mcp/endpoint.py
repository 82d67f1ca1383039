"""The ASGI application: who is asking, from where and in which language. Nothing is kept between requests."""

from contextlib import suppress
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import connections
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from chat.api.base import bearer_of
from chat.api.problems import Problem, as_problem
from chat.mcp.caller import Caller
from domain.vocabulary import Language
from storage.connections import release_connection


async def application(scope: Any, receive: Any, send: Any) -> None:
    # As Django does for a view: one thread, and so one database connection, for each request.
    async with ThreadSensitiveContext():
        try:
            caller = await sync_to_async(_admit)(ASGIRequest(scope, BytesIO()))
            server = await sync_to_async(import_module)("chat.mcp.server")  # off the event loop
            await server.answer(caller, scope, receive, send)
        except Problem as problem:
            await _refuse(problem, send)
        finally:
            await sync_to_async(connections.close_all)()


def _admit(request: ASGIRequest) -> Caller:
    with translation.override(_language_of(request, Language.ENGLISH)):
        try:
            _check_host_and_origin(request)
            enrolment = bearer_of(request.headers.get("Authorization", ""), admit_assistants=True)
        except Exception as error:
            raise as_problem(error) or error from None
        finally:
            release_connection()
    return Caller(enrolment, _language_of(request, Language(enrolment.course.language)), request)


def _check_host_and_origin(request: ASGIRequest) -> None:
    try:
        own = {request.get_host().lower(), urlsplit(settings.PUBLIC_URL).netloc.lower()} - {""}
    except DisallowedHost:
        raise Problem(400, "invalid", _("The request is malformed, or names a host that is not allowed.")) from None
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower().partition("://")[2] not in own:
        raise Problem(403, "other-origin", _("A page on another site cannot use this address."))


def _language_of(request: ASGIRequest, otherwise: Language) -> Language:
    accepted = [code for code, _weight in parse_accept_lang_header(request.headers.get("Accept-Language", ""))]
    for code in (request.GET.get("lang", ""), *accepted):
        with suppress(ValueError):
            return Language(Language.base_code(code))
    return otherwise


async def _refuse(problem: Problem, send: Any) -> None:
    response = problem.response()
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
