"""The Standard Webhooks scheme."""

from django.utils.translation import gettext as _
from rest_framework.request import Request
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from chat.api.problems import Problem


def verify_signature(request: Request, secret: str | bytes | None) -> None:
    """With no secret the sender is unknown, and learns no more than from a wrong signature."""
    try:
        if secret is None:
            raise WebhookVerificationError("No matching signature found")
        Webhook(secret).verify(request.body, dict(request.headers), json_parse=False)
    except WebhookVerificationError as error:
        raise Problem(401, "bad-signature", _("The signature was refused: %(why)s.") % {"why": error}) from None
