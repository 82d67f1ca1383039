"""The web process."""

import asyncio
import signal
import socket
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from types import FrameType

import uvicorn
from django.conf import settings
from django.urls import get_resolver

from ela.asgi import application
from ela.listening import uvicorn_config
from ela.logs import log_what_python_would_print
from ela.worker import leave, worker_in_background
from orchestrator.turns.watching import closing

LAST_WORDS_SECONDS = 3  # for watchers to notice that they must let go


class DrainingServer(uvicorn.Server):
    """After SIGTERM, requests and streams get time to finish. Ctrl-C does not wait."""

    _deadline = 0.0

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit and sig == signal.SIGTERM:
            self._deadline = time.monotonic() + settings.DRAIN_SECONDS
        super().handle_exit(sig, frame)

    def seconds_left(self) -> float:
        return max(0, self._deadline - time.monotonic())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(self.seconds_left(), closing.set)
        self.config.timeout_graceful_shutdown = round(self.seconds_left()) + LAST_WORDS_SECONDS
        await super().shutdown(sockets)


def serve(
    listener: socket.socket, *, with_worker: bool, banner: str, once_up: Callable[[], None] | None = None
) -> None:
    log_what_python_would_print()
    get_resolver().check()  # imports the views now, not during the first request
    server = DrainingServer(uvicorn_config(application, forwarded_allow_ips=settings.TRUSTED_PROXIES))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises the signal again once it has stopped
    with suppress(KeyboardInterrupt), worker_in_background(server.seconds_left) if with_worker else nullcontext():
        print(banner, flush=True)
        if once_up:
            once_up()
        server.run([listener])
    leave()
