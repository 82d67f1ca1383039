import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

from chat import mcp
from ela.api_handler import ApiHandler
from ela.body_limit import limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ela.settings")

_API_BYTES = (settings.UPLOAD_MEGABYTES + 1) * 1_000_000


def _limit_for(path: str) -> int | None:
    from console.frame.body_limits import most_bytes_for  # needs Django to be set up

    return _API_BYTES if path.startswith("/api/") else most_bytes_for(path)


_pages = limit_bodies(get_asgi_application(), _limit_for)
_api = limit_bodies(ApiHandler(), _limit_for)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http" and scope["path"] in mcp.PATHS:
        from chat.mcp import endpoint  # needs Django to be set up

        await endpoint.application(scope, receive, send)
    else:
        await (_api if scope["type"] == "http" and scope["path"].startswith("/api/") else _pages)(scope, receive, send)
