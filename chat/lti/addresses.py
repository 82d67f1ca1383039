"""Where platforms are. Ids mean something only within one Moodle, so a site and a Moodle belong to each other."""

from urllib.parse import urlsplit

from django.conf import settings

from chat.models import LtiRegistration
from courses.models import Site


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def tidy(url: str) -> str:
    """The address in the form in which addresses are compared."""
    url = url.strip()
    return origin_of(url) + urlsplit(url).path.rstrip("/")


def platform_origins() -> list[str]:
    """The origins of the registered platforms, which show the tutor in a frame."""
    return sorted({origin_of(issuer) for issuer in LtiRegistration.objects.values_list("issuer", flat=True)})


def moodle_address(site: Site) -> str:
    """Empty if no operator has set one. Tokens need not be set."""
    url = (site.slug == Site.DEFAULT_SLUG and settings.MOODLE_URL) or site.moodle_url
    return url and tidy(url)


def mismatch(site: Site, platform_url: str) -> str:
    """Why this platform cannot be the site's. Empty if it can."""
    if moodle_address(site) not in ("", platform_url):
        return f"The Moodle of site {site.slug} is {moodle_address(site)}, not {platform_url}."
    for slug, issuer in LtiRegistration.objects.values_list("site__slug", "issuer"):
        if (slug == site.slug) != (tidy(issuer) == platform_url):
            return f"Site {slug} is registered with {issuer}. A site has one Moodle, and a Moodle one site."
    return ""
