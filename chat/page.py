"""The student's page. It is the same for everyone: whatever is personal comes from the API."""

import json
import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from chat.branding import branding_of
from chat.lti import platform_origins
from chat.modules import modules_of
from chat.notice import retention
from courses.models import Site
from courses.moodle import connected_sites

OWN_FILES_ONLY = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
]
# Narrower than a URL may be, so that an address cannot bring a wildcard or a directive into the policy.
_ORIGIN = re.compile(r"https?://[a-z0-9._-]+(?::[0-9]+)?(?=/|\Z)")


@require_safe
@gzip_page
@cache_control(no_cache=True)
@xframe_options_exempt  # that header cannot name other sites
def chat_page(request: HttpRequest) -> HttpResponse:
    institution = json.dumps(branding_of(_likely_site(request.GET.get("host", ""))))
    context = {"modules": modules_of("chat/main.js"), "institution": institution, "retention": retention()}
    response = render(request, "chat/page.html", context)
    ancestors = " ".join(["frame-ancestors", "'self'", *_framing_origins()])
    response["Content-Security-Policy"] = "; ".join([*OWN_FILES_ONLY, ancestors])
    return response


def _likely_site(host: str) -> Site | None:
    """Whose look the page has until a token says for sure: the one site in the framing Moodle, or the only site."""
    sites = [site for site, moodle in connected_sites() if f"{moodle.url.lower()}/".startswith(f"{host}/")]
    sites = sites or list(Site.objects.all()[:2])
    return sites[0] if len(sites) == 1 else None


def _framing_origins() -> list[str]:
    addresses = [moodle.url for _, moodle in connected_sites()] + platform_origins()
    return sorted({origin[0] for address in addresses if (origin := _ORIGIN.match(address.lower()))})
