from django.conf import settings
from django.urls import reverse


def console_link(name: str, *args: object, **query: str) -> str:
    return f"{settings.PUBLIC_URL}{reverse(name, args=args, query=query)}"
