"""The writing half of an xAPI record store's Statement resource. Its messages are for developers, in English."""

import base64
import json
import re
from typing import Any, cast
from uuid import UUID

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from learners.models import XapiCredential
from learners.xapi.credentials import credential_for
from learners.xapi.intake import BatchRefused, IdTaken, receive

MAX_BYTES, MAX_STATEMENTS = 1_000_000, 100  # a batch is one transaction, for which other writers may wait
VERSION_HEADER = "X-Experience-API-Version"
VERSIONS = ["1.0.3", "2.0.0"]
_VERSION = OpenApiParameter(VERSION_HEADER, location="header", required=True, enum=VERSIONS)


class SenderAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, XapiCredential] | None:
        if request.method == "OPTIONS":  # a browser asks leave without the credential
            return None
        scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
        try:
            key, _, secret = base64.b64decode(encoded).decode().partition(":")
        except ValueError:
            key = secret = ""
        if scheme.lower() != "basic" or (credential := credential_for(key, secret)) is None:
            detail = "The key and secret are missing, wrong or revoked."
            raise Problem(401, "bad-credential", detail, {"WWW-Authenticate": 'Basic realm="xAPI"'})
        if not credential.course.enabled:
            raise Problem(403, "switched-off", "The tutor is switched off in this course.")
        return None, credential


class SenderScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = SenderAuthentication
    name = "xapi"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "basic"}


class XapiView(ApiView):
    @property
    def default_response_headers(self) -> dict[str, str]:
        """Simulations run in browsers, on any origin. No cookie counts here, so none is at risk."""
        return {
            **super().default_response_headers,
            VERSION_HEADER: VERSIONS[self.request.headers.get(VERSION_HEADER, "").startswith("2.")],
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Allow-Methods": "GET, POST, PUT",
            "Access-Control-Allow-Headers": f"Authorization, Content-Type, {VERSION_HEADER}",
            "Access-Control-Expose-Headers": VERSION_HEADER,
        }

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)


class AboutView(XapiView):
    authentication_classes = []

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The xAPI versions that are accepted. Senders test their connection with this."""
        return Response({"version": VERSIONS})


class StatementsView(XapiView):
    authentication_classes = [SenderAuthentication]

    @extend_schema(
        request=OpenApiTypes.ANY,
        responses={200: {"type": "array", "items": {"type": "string"}}, **PROBLEMS},
        parameters=[_VERSION],
    )
    def post(self, request: Request) -> Response:
        """Send one xAPI statement or a list. Returns their ids. If any is at fault, none is stored."""
        body = self._body()
        return Response(self._receive(body if isinstance(body, list) else [body], is_list=isinstance(body, list)))

    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses={204: None, **PROBLEMS},
        parameters=[_VERSION, OpenApiParameter("statementId", OpenApiTypes.UUID, required=True)],
    )
    def put(self, request: Request) -> Response:
        """Send one xAPI statement under an id."""
        body, wanted = self._body(), request.query_params.get("statementId", "").lower()
        if not wanted or not isinstance(body, dict) or str(body.get("id") or wanted).lower() != wanted:
            raise Problem(400, "invalid", "PUT takes one statement, and its id as the parameter `statementId`.")
        self._receive([{**body, "id": wanted}], is_list=False)
        return Response(status=204)

    def _body(self) -> Any:
        if not re.fullmatch(r"[12]\.0(\.\d+)?", self.request.headers.get(VERSION_HEADER, "").strip()):
            raise Problem(400, "xapi-version", f"Send the header {VERSION_HEADER}: {' or '.join(VERSIONS)}.")
        if self.request.content_type.partition(";")[0].strip().lower() != "application/json":
            raise Problem(415, "not-json", "Send statements as application/json, without attachments.")
        if len(data := self.request.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise Problem(413, "too-large", f"A request may hold {MAX_BYTES:,} bytes. Send smaller batches.")
        try:
            return json.loads(data)
        except (ValueError, RecursionError):
            raise Problem(400, "malformed", "The body is not valid JSON.") from None

    def _receive(self, documents: list[Any], *, is_list: bool) -> list[UUID]:
        if len(documents) > MAX_STATEMENTS:
            raise Problem(413, "too-large", f"A request may hold {MAX_STATEMENTS} statements. Send smaller batches.")
        try:
            return receive(cast(XapiCredential, self.request.auth), documents)
        except BatchRefused as refusal:
            errors = [
                {"pointer": f"#{f'/{position}' * is_list}/{path}".rstrip("/"), "detail": detail}
                for position, path, detail in refusal.faults
            ]
            position, path, detail = refusal.faults[0]
            place = f"Statement {position + 1} of {len(documents)}{f', {path}' * bool(path)}"
            status, code = (409, "id-taken") if isinstance(refusal, IdTaken) else (400, "invalid")
            raise Problem(status, code, f"{place}: {detail} Nothing was stored.", errors=errors) from None
