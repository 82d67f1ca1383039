"""The socket and the HTTP server on it."""

import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from django.core.management import CommandError

DEFAULT_PORT = 8000
LOOPBACK = "127.0.0.1"


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything slow is done, so that a busy port is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def uvicorn_config(application: Callable[..., Any], **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application, lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=3, **options
    )
