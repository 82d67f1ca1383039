"""The student's page. It is the same for everyone: whatever is personal comes from the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'self'",
    ]
)


@require_safe
@cache_control(no_cache=True)
@xframe_options_sameorigin
def chat_page(request: HttpRequest) -> HttpResponse:
    response = render(request, "chat/page.html")
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response
