"""Messages from other systems, signed by the Standard Webhooks scheme with their site's secret."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import require_active
from chat.api.problems import Problem
from chat.api.requests import WebhookMessageSerializer
from chat.api.signatures import verify_signature
from chat.api.submitting import PREFER, TURN_RESPONSES, SubmittingView
from courses.models import Enrolment, Site

SIGNATURE_HEADERS = [
    OpenApiParameter(name, location="header", required=True)
    for name in ("webhook-id", "webhook-timestamp", "webhook-signature")
]


class WebhookView(SubmittingView):
    authentication_classes = []

    @extend_schema(request=WebhookMessageSerializer, responses=TURN_RESPONSES, parameters=[*SIGNATURE_HEADERS, PREFER])
    def post(self, request: Request) -> Response:
        """Send a message for an enrolled person. Sending the same `webhook-id` and body again gives the same turn."""
        payload = self.json_body()
        site = self._signing_site(payload)
        body = WebhookMessageSerializer(data=payload)
        body.is_valid(raise_exception=True)
        enrolments = Enrolment.objects.select_related("person", "course__site").filter(
            course__site=site,
            course__code__iexact=body.validated_data["course"],
            person__username__iexact=body.validated_data["user"],
        )
        if (enrolment := enrolments.first()) is None:
            raise Problem(404, "not-enrolled", _("That user is not enrolled in that course."))
        return self.submit(require_active(enrolment), body.submission, f"webhook {request.headers['webhook-id']}")

    def _signing_site(self, payload: Any) -> Site:
        slug = payload.get("site", Site.DEFAULT_SLUG) if isinstance(payload, dict) else Site.DEFAULT_SLUG
        site = Site.objects.filter(slug=slug).first() if isinstance(slug, str) and slug.isprintable() else None
        verify_signature(self.request, site.webhook_secret if site else None)
        assert site
        return site
