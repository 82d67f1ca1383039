"""Which models see what a student writes, as the processes that call them are really set up."""

from contextlib import suppress
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from pydantic import AnyHttpUrl

from chat.models import WorkerProvider
from inference.config import ChatConfig, EmbeddingConfig
from inference.errors import ModelUnavailable

DEFAULT_HOST = "api.openai.com"  # where a key with no address leads
SILENT_LEASES = 6  # a worker that has not reported for so long, while others have, is gone


class Use(StrEnum):
    CHAT = "chat"
    VISION = "vision"
    EMBEDDINGS = "embeddings"


class Provider(NamedTuple):
    use: str
    host: str  # empty: built in, on the institution's own server


def providers() -> list[Provider]:
    own = _configured()
    reports = list(WorkerProvider.objects.all()) if settings.REDIS_URL else []
    if not reports:
        return sorted(own)
    # Counted from the latest report, so that the answer stays the same while every worker is down.
    since = max(report.seen_at for report in reports) - timedelta(seconds=SILENT_LEASES * settings.LEASE_SECONDS)
    reported = {Provider(report.use, report.host) for report in reports if report.seen_at >= since}
    # Beside workers, this process never runs the built-in chat model, but may call an endpoint of its own.
    return sorted(reported | {provider for provider in own if provider.host})


def report_providers() -> None:
    """For a separate worker to call every few seconds."""
    rows = [WorkerProvider(use=use, host=host, seen_at=timezone.now()) for use, host in sorted(_configured())]
    WorkerProvider.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["use", "host"], update_fields=["seen_at"]
    )


def _configured() -> set[Provider]:
    """Settings that cannot be read give no model, so nobody sees anything through them."""
    found = set()
    with suppress(ModelUnavailable):
        chat = ChatConfig.read()
        if not chat.is_off:
            found.add(Provider(Use.CHAT, _host(chat.base_url) if chat.has_endpoint else ""))
        if chat.fallback:
            found.add(Provider(Use.CHAT, _host(chat.fallback.base_url)))
        if chat.vision_model and chat.has_endpoint and not chat.is_off:
            found.add(Provider(Use.VISION, _host(chat.base_url)))
    with suppress(ModelUnavailable):
        embedding = EmbeddingConfig.read()
        address = embedding.embedding_base_url or embedding.base_url
        found.add(Provider(Use.EMBEDDINGS, _host(address) if embedding.embedding_model else ""))
    return found


def _host(address: AnyHttpUrl | None) -> str:
    return (address and address.host) or DEFAULT_HOST
