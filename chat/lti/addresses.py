"""Where platforms are."""

from urllib.parse import urlsplit

from chat.models import LtiRegistration


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def platform_origins() -> list[str]:
    """The origins of the registered platforms, which show the tutor in a frame."""
    return sorted({origin_of(issuer) for issuer in LtiRegistration.objects.values_list("issuer", flat=True)})
