"""The web process."""

import os
import signal
import socket
from collections.abc import Callable
from contextlib import nullcontext, suppress

import uvicorn
from django.urls import get_resolver

from ela.asgi import application
from ela.listening import uvicorn_config
from ela.worker import worker_in_background
from inference.models import stop_chat_model


def serve(
    listener: socket.socket, *, with_worker: bool, banner: str, once_up: Callable[[], None] | None = None
) -> None:
    get_resolver().check()  # imports the views now, not during the first request
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises the signal again once it has stopped
    with suppress(KeyboardInterrupt), worker_in_background() if with_worker else nullcontext():
        print(banner, flush=True)
        if once_up:
            once_up()
        uvicorn.Server(uvicorn_config(application)).run([listener])
    stop_chat_model()
    # Python would wait for every model call in flight. Their turns are safe in the database, and will be run again.
    os._exit(0)
