import os

from django.conf import settings
from django.core.asgi import get_asgi_application

from ela.body_limit import limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ela.settings")

_API_BYTES = (settings.UPLOAD_MEGABYTES + 1) * 1_000_000


def _limit_for(path: str) -> int | None:
    from console.frame.body_limits import most_bytes_for  # needs Django to be set up

    return _API_BYTES if path.startswith("/api/") else most_bytes_for(path)


application = limit_bodies(get_asgi_application(), _limit_for)
