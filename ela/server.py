"""The web process."""

import os
import signal
import socket
from collections.abc import Callable
from contextlib import nullcontext, suppress

import uvicorn
from django.core.management import CommandError
from django.urls import get_resolver

from ela.asgi import application
from ela.worker import worker_in_background
from inference.models import stop_chat_model

DEFAULT_PORT = 8000
LOOPBACK = "127.0.0.1"


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything slow is done, so that a busy port is reported at once."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(
    listener: socket.socket, *, with_worker: bool, banner: str, once_up: Callable[[], None] | None = None
) -> None:
    config = uvicorn.Config(application, lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=3)
    get_resolver().check()  # imports the views now, not during the first request
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises the signal again once it has stopped
    with suppress(KeyboardInterrupt), worker_in_background() if with_worker else nullcontext():
        print(banner, flush=True)
        if once_up:
            once_up()
        uvicorn.Server(config).run([listener])
    stop_chat_model()
    # Python would wait for every model call in flight. Their turns are safe in the database, and will be run again.
    os._exit(0)
