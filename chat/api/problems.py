"""Every error as an RFC 9457 problem document."""

import logging
import sys
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions

from chat.api.locks import describe_lock
from courses.exam_lock import Locked

logger = logging.getLogger(__name__)

API_PREFIXES = ("/api/", "/webhooks/", "/xapi/")
OUTAGE_RETRY_SECONDS = 10


class Problem(Exception):
    def __init__(
        self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, **extensions: object
    ) -> None:
        super().__init__(detail)
        self.status, self.headers = status, dict(headers or {})
        self.document = {
            "type": f"urn:ela:problem:{code}",
            "title": HTTPStatus(status).phrase,
            "status": status,
            "detail": detail,
            **extensions,
        }

    def response(self) -> JsonResponse:
        return JsonResponse(
            self.document, status=self.status, headers=self.headers, content_type="application/problem+json"
        )


def missing() -> Problem:
    """Also the answer for what exists but is someone else's."""
    return Problem(404, "not-found", _("There is nothing of yours at this address."))


def as_problem(error: Exception) -> Problem | None:
    if isinstance(error, Problem):
        return error
    if isinstance(error, Locked):
        lock = describe_lock(error.lock, error.enrolment)
        return Problem(423, "locked", lock["detail"], until=lock["until"])
    if isinstance(error, Http404):
        return missing()
    if isinstance(error, exceptions.ValidationError):
        errors = list(_field_errors(error.detail, "#"))
        detail = " ".join(f"{item['pointer'][2:]}: {item['detail']}".removeprefix(": ") for item in errors)
        return Problem(400, "invalid", detail, errors=errors)
    if isinstance(error, exceptions.APIException):
        return Problem(error.status_code, error.default_code.replace("_", "-"), str(error.detail))
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database is unreachable (%s)", type(error).__name__)
        detail = _("The tutor is unavailable for a moment. Please try again.")
        return Problem(503, "unavailable", detail, {"Retry-After": str(OUTAGE_RETRY_SECONDS)})
    return None


def _field_errors(detail: Any, pointer: str) -> Iterator[dict[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _field_errors(inner, pointer if name == "non_field_errors" else f"{pointer}/{name}")
    else:
        yield from ({"pointer": pointer, "detail": str(message)} for message in detail)


def handle_exception(error: Exception, context: object) -> JsonResponse | None:
    problem = as_problem(error)
    return problem.response() if problem else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith(API_PREFIXES):
        return Problem(400, "invalid", _("The request is malformed, or names a host that is not allowed.")).response()
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return (
        missing().response() if request.path.startswith(API_PREFIXES) else defaults.page_not_found(request, exception)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), OperationalError | InterfaceError) and (outage := as_problem(error)):
        if request.path.startswith(API_PREFIXES):
            return outage.response()
        return HttpResponse(str(outage), "text/plain; charset=utf-8", outage.status, headers=outage.headers)
    if request.path.startswith(API_PREFIXES):
        return Problem(500, "server-error", _("Something went wrong on our side. Please try again.")).response()
    return defaults.server_error(request)
