"""What the API's views share: JSON in and out, a size limit, and who is asking."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, cast
from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from chat.api.problems import Problem
from courses.access import is_enrolled
from courses.exam_lock import refuse_if_locked
from courses.models import Enrolment
from courses.tokens import enrolment_for_token
from orchestrator.models import Conversation, Turn
from orchestrator.turns.accepting import MAX_MESSAGE_CHARACTERS


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Enrolment]:
        return None, bearer_of(request.headers.get("Authorization", ""))


def bearer_of(authorization: str, *, admit_assistants: bool = False) -> Enrolment:
    scheme, _space, token = authorization.partition(" ")
    is_bearer = scheme.lower() == "bearer"
    enrolment = enrolment_for_token(token.strip(), admit_assistants=admit_assistants) if is_bearer else None
    if enrolment is None:
        detail = _("The bearer token is missing, wrong, expired or revoked.")
        raise Problem(401, "bad-token", detail, {"WWW-Authenticate": "Bearer"})
    return require_active(enrolment)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def require_active(enrolment: Enrolment) -> Enrolment:
    if not enrolment.course.enabled:
        raise Problem(403, "switched-off", _("The tutor is switched off in this course."))
    if not is_enrolled(enrolment):
        raise Problem(403, "not-enrolled", _("You are no longer enrolled in this course."))
    return enrolment


class IgnoreAccept(DefaultContentNegotiation):
    """Each route has one format, and an error must reach a client that asked for an event stream."""

    def select_renderer(self, request: Request, renderers: Iterable[BaseRenderer], *_: Any) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


class ApiView(APIView):
    authentication_classes: Sequence[type[BaseAuthentication]] = [BearerAuthentication]
    permission_classes = []
    parser_classes = [JSONParser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = IgnoreAccept

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Cache-Control": "no-store"}

    @property
    def enrolment(self) -> Enrolment:
        return cast(Enrolment, self.request.auth)

    def own_turn(self, turn_id: UUID) -> Turn:
        turn = get_object_or_404(self.enrolment.turns, pk=turn_id, conversation__deleted_at=None)
        if not turn.wellbeing:  # support contacts stay readable
            refuse_if_locked(self.enrolment)
        return turn

    def own_conversation(self, conversation_id: UUID) -> Conversation:
        refuse_if_locked(self.enrolment)
        return get_object_or_404(self.enrolment.conversations, pk=conversation_id, deleted_at=None)

    def json_body(self) -> Any:
        """Read through Django, which applies the size limit and keeps the bytes for a signature."""
        if self.request.content_type.partition(";")[0].strip().lower() != JSONParser.media_type:
            raise Problem(415, "not-json", _("Send the body as application/json."))
        try:
            return json.loads(self.request.body)
        except RequestDataTooBig:
            detail = _("The request is too large. A message can have up to %(limit)d characters.")
            raise Problem(413, "too-large", detail % {"limit": MAX_MESSAGE_CHARACTERS}) from None
        except (ValueError, RecursionError):
            raise Problem(400, "malformed", _("The body is not valid JSON.")) from None
