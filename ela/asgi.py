import os

from django.conf import settings
from django.core.asgi import get_asgi_application

from ela.body_limit import limit_api_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ela.settings")

application = limit_api_bodies(get_asgi_application(), (settings.UPLOAD_MEGABYTES + 1) * 1_000_000)
