from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from ela import listening, server
from ela.management.base import ElaCommand


class Command(ElaCommand):
    help = "Run the tutor. Without REDIS_URL, this process is also its worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=listening.DEFAULT_PORT, help="0 takes any free port")
        parser.add_argument("--host", default=listening.LOOPBACK)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        listener = listening.listen(host, port)
        banner = f"ELA Tutor is at {listening.address_of(listener)}"
        server.serve(listener, with_worker=not settings.REDIS_URL, banner=banner)
