"""Posting one event, signed by the Standard Webhooks scheme."""

from http import HTTPStatus

import requests
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop
from standardwebhooks.webhooks import Webhook as Signer

from orchestrator.models import OutboxItem, WebhookDelivery
from orchestrator.outbox.errors import NotNeeded, TryLater, Undeliverable
from storage.connections import release_connection


def post_event(item: OutboxItem) -> None:
    delivery = WebhookDelivery.objects.select_related("webhook").filter(outbox=item, webhook__active=True).first()
    if delivery is None:
        raise NotNeeded(gettext_noop("The webhook was switched off or deleted."))
    release_connection()
    status = _post(delivery)
    if 300 <= status < 400:
        raise Undeliverable(gettext_noop("It redirects, and redirects are not followed."))
    if status == HTTPStatus.GONE:
        raise Undeliverable(f"HTTP {status}")
    if not 200 <= status < 300:
        raise TryLater(f"HTTP {status}")


def _post(delivery: WebhookDelivery) -> int:
    now, message_id = timezone.now(), str(delivery.pk)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(delivery.webhook.secret).sign(message_id, now, delivery.body),
    }
    try:
        with requests.post(
            delivery.webhook.address,
            data=delivery.body.encode(),
            headers=headers,
            timeout=settings.LEASE_SECONDS / 3,
            allow_redirects=False,
            stream=True,  # only the status is read
        ) as response:
            return response.status_code
    except requests.RequestException as error:  # its text holds the address
        raise TryLater(type(error).__name__) from None
