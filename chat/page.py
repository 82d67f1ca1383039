"""The student's page. It is the same for everyone: whatever is personal comes from the API."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from chat.lti import platform_origins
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
@cache_control(no_cache=True)
@xframe_options_exempt  # that header cannot name other sites
def chat_page(request: HttpRequest) -> HttpResponse:
    response = render(request, "chat/page.html")
    ancestors = " ".join(["frame-ancestors", "'self'", *_framing_origins()])
    response["Content-Security-Policy"] = "; ".join([*OWN_FILES_ONLY, ancestors])
    return response


def _framing_origins() -> list[str]:
    addresses = [moodle.url for _, moodle in connected_sites()] + platform_origins()
    return sorted({origin[0] for address in addresses if (origin := _ORIGIN.match(address.lower()))})
