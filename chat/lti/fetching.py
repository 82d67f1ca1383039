"""Every request that the tutor makes to a platform."""

import time
from io import BytesIO
from typing import Any

import requests
from django.core.cache import cache
from pydantic import BaseModel, ValidationError
from urllib3.exceptions import HTTPError

from chat.lti.addresses import origin_of
from chat.lti.refusal import Refusal
from chat.models import LtiRegistration

TIMEOUT_SECONDS = 5  # without a byte; a whole body may take twice as long
MAX_REPLY_BYTES = 256 * 1024
KEY_SET_SECONDS = 3600
REFETCH_PAUSE_SECONDS = 10


class PlatformSession(requests.Session):
    """Stays on the platform's origin, follows no redirect, and bounds time and size."""

    def __init__(self, platform_url: str) -> None:
        super().__init__()
        self.origin = origin_of(platform_url)

    def get_redirect_target(self, resp: requests.Response) -> None:
        return None  # with allow_redirects=False, requests would still read a redirect's whole body

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if origin_of(request.url or "") != self.origin:
            raise Refusal("foreign_address", f"Expected {self.origin}.")
        try:
            with super().send(request, **{**options, "timeout": TIMEOUT_SECONDS, "stream": True}) as response:
                body = _bounded_body(response)
        except (requests.RequestException, HTTPError) as error:
            raise Refusal("unreachable", f"{self.origin}: {type(error).__name__}") from None
        if not 200 <= response.status_code < 300:
            raise Refusal("bad_reply", f"{request.url}: HTTP {response.status_code}")
        response.raw = BytesIO(body)
        return response


def _bounded_body(response: requests.Response) -> bytes:
    deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
    body = b""
    while chunk := response.raw.read1(64 * 1024, decode_content=True):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise Refusal("bad_reply", f"{response.url}: more than {MAX_REPLY_BYTES:,} bytes")
        if time.monotonic() > deadline:
            raise requests.Timeout
    return body


class KeySet(BaseModel):
    keys: list[dict[str, Any]]


def key_set_for(registration: LtiRegistration, key_id: str | None) -> KeySet:
    """Cached. An unknown key may be a new one, but made-up ids must not let anyone flood Moodle through us."""
    name = f"lti-keys:{registration.key_set_url}"
    known: KeySet | None = cache.get(name)
    if known and (
        any(key.get("kid") == key_id for key in known.keys)
        or not cache.add(f"{name}:refetched", True, REFETCH_PAUSE_SECONDS)
    ):
        return known
    with PlatformSession(registration.issuer) as session:
        try:
            fresh = KeySet.model_validate_json(session.get(registration.key_set_url).content)
        except ValidationError:
            raise Refusal("bad_reply", f"{registration.key_set_url}: not a key set") from None
    cache.set(name, fresh, KEY_SET_SECONDS)
    return fresh
