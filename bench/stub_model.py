"""A scripted OpenAI-compatible endpoint on loopback, for benchmarks and tests."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from typing import Any

from bench.loopback import LoopbackServer

Request = dict[str, Any]


@dataclass
class Refusal(Exception):
    """Raised by a script to answer with an HTTP error."""

    status: int
    error: dict[str, Any] = field(default_factory=dict)


class StubModel(LoopbackServer):
    """`script` gives the text for each request, whole or in pieces."""

    def __init__(self, script: Callable[[Request], str | Iterable[str]]) -> None:
        super().__init__(_Handler)
        self.script = script
        self.requests: list[Request] = []

    @property
    def environment(self) -> dict[str, str]:
        return {"OPENAI_BASE_URL": f"http://127.0.0.1:{self.server_port}/v1", "ELA_CHAT_MODEL": "stub"}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: StubModel

    def handle(self) -> None:
        with suppress(ConnectionError):  # the client may hang up, or be killed
            super().handle()

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        try:
            answer = self.server.script(request)
        except Refusal as refusal:
            self._send_json(refusal.status, {"error": {"message": "refused", **refusal.error}})
            return
        pieces = [answer] if isinstance(answer, str) else answer
        if request.get("stream"):
            self._stream(pieces)
        else:
            message = {"role": "assistant", "content": "".join(pieces)}
            self._send_json(200, {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]})

    def _send_json(self, status: int, body: object) -> None:
        payload = json.dumps(body).encode()
        self._begin(status, {"Content-Type": "application/json", "Content-Length": str(len(payload))})
        self.wfile.write(payload)

    def _stream(self, pieces: Iterable[str]) -> None:
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for piece in pieces:
            self._send_event(json.dumps({"choices": [{"index": 0, "delta": {"content": piece}}]}))
        self._send_event(json.dumps({"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}))
        self._send_event("[DONE]")
        self.wfile.write(b"0\r\n\r\n")

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _send_event(self, data: str) -> None:
        event = f"data: {data}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))
