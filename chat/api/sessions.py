"""A ticket from Moodle's plugin, exchanged for a short-lived bearer token."""

import logging
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.fields import TextField
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from chat.tickets import BadTicket, redeem_chat_ticket
from courses.tokens import issue_token

logger = logging.getLogger(__name__)

LIFETIME = timedelta(minutes=15)


class TicketSerializer(serializers.Serializer[None]):
    ticket = TextField(max_length=16_000)


class SessionSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    expires_at = serializers.DateTimeField()


class SessionsView(ApiView):
    authentication_classes = []

    @extend_schema(request=TicketSerializer, responses={200: SessionSerializer, **PROBLEMS})
    def post(self, request: Request) -> Response:
        """Exchange a ticket from Moodle's plugin for a bearer token that lasts 15 minutes."""
        body = TicketSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        try:
            enrolment = redeem_chat_ticket(body.validated_data["ticket"])
        except BadTicket as error:
            logger.warning("A chat ticket was refused: %r", str(error)[:200])
            detail = _("The tutor did not accept Moodle's sign-in. If this goes on, tell your Moodle administrator.")
            raise Problem(401, "bad-ticket", detail, reason=str(error)) from None
        expires_at = timezone.now() + LIFETIME
        return Response(SessionSerializer({"token": issue_token(enrolment, LIFETIME), "expires_at": expires_at}).data)
