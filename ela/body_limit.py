"""Under ASGI, Django takes in a whole body before any view can refuse it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

_LENGTH = b"content-length"


def limit_bodies(application: Application, limit_for: Callable[[str], int | None]) -> Application:
    """Ends a body at its path's limit in bytes. The view sees by Content-Length that it was too long, and says so."""

    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        limit = limit_for(scope["path"]) if scope["type"] == "http" else None
        await application(scope, _Body(scope, receive, limit).receive if limit else receive, send)

    return limited


class _Body:
    def __init__(self, scope: dict[str, Any], receive: Receive, limit: int) -> None:
        self._scope, self._receive, self._limit = scope, receive, limit
        self._declared = int(dict(scope["headers"]).get(_LENGTH, 0))
        self._received = 0
        self._is_cut = False

    async def receive(self) -> Message:
        if self._is_cut:
            await asyncio.Event().wait()  # Django listens for a disconnection until it has answered
        if self._declared <= self._limit:
            message = await self._receive()
            self._count(len(message.get("body", b"")))
            if self._received <= self._limit:
                return message
        self._is_cut = True
        return {"type": "http.request", "body": b"", "more_body": False}

    def _count(self, size: int) -> None:
        self._received += size
        if size and not self._declared:  # it comes in chunks
            others = [header for header in self._scope["headers"] if header[0] != _LENGTH]
            self._scope["headers"] = [*others, (_LENGTH, b"%d" % self._received)]
