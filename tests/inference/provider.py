"""A scripted OpenAI-compatible provider on loopback."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from bench.loopback import LoopbackServer


@dataclass
class Reply:
    parts: object  # an iterable of bytes, each sent at once
    status: int = 200
    headers: dict = field(default_factory=dict)
    drop: bool = False  # hang up without ending the response


def delta(content=None, finish=None, **more):
    return {"choices": [{"delta": {"content": content, **more}, "finish_reason": finish}]}


def event(chunk):
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n".encode()


def events(*chunks, done=True, drop=False):
    return Reply([*map(event, chunks), *([b"data: [DONE]\n\n"] * done)], drop=drop)


def says(*pieces, finish="stop"):
    return events(*map(delta, pieces), delta(finish=finish))


def document(body, status=200, **headers):
    return Reply([json.dumps(body).encode()], status, {"Content-Type": "application/json", **headers})


def whole(content, finish="stop"):
    return document({"choices": [{"message": {"content": content}, "finish_reason": finish}]})


def refuses(message, status=400, **more):
    return document({"error": {"message": message, **more}}, status)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        reply = self.server.take(body, self.headers, self.client_address)
        self.send_response(reply.status)
        for name, value in {"Content-Type": "text/event-stream", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.close_connection = True
        try:
            for part in reply.parts:
                self.wfile.write(b"%x\r\n%s\r\n" % (len(part), part))
            if not reply.drop:
                self.wfile.write(b"0\r\n\r\n")
                self.close_connection = False
        except ConnectionError:
            self.server.hung_up.set()

    def do_GET(self):
        self.do_POST()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *args):
        pass


class Provider(LoopbackServer):
    def __init__(self):
        super().__init__(Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.keys, self.connections = [], [], set()
        self.hung_up = threading.Event()

    def script(self, *replies):
        """Give these in order, and the last from then on. A function is given the request's body."""
        self.replies = list(replies)

    def take(self, body, headers, address):
        self.requests.append(body)
        self.keys.append(headers["Authorization"].removeprefix("Bearer "))
        self.connections.add(address)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        return reply(body) if callable(reply) else reply
