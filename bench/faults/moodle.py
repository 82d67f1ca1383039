"""A Moodle that tells every student what a real one told Ana, until it is taken away."""

import itertools
import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl

from bench.loopback import LoopbackServer

RECORDINGS = Path(__file__).parents[2] / "tests" / "moodle" / "recordings"
_ANSWERS = (
    "plugin_access_ana_c2",
    "plugin_attempts_ana",
    "action_events_ana.service",
    "grades_ana_c2.service",
    "contents_c2.service",
    "assignments.service",
    "quizzes.service",
    "plugin_work_c2",
)
HANG_SECONDS = 6


class StubMoodle(LoopbackServer):
    def __init__(self) -> None:
        super().__init__(_Handler)
        self.is_away = False
        self.missed_calls = 0
        self.hangs = itertools.cycle([True, False])
        self.environment = {"MOODLE_URL": f"http://127.0.0.1:{self.server_port}", "MOODLE_TOKEN": "records-token"}
        recordings = (json.loads((RECORDINGS / f"{name}.json").read_bytes()) for name in _ANSWERS)
        self.answers = {recording["function"]: recording["body"] for recording in recordings}
        self.unknown = json.loads((RECORDINGS / "error_unknown_function.json").read_bytes())["body"]


class _Handler(BaseHTTPRequestHandler):
    server: StubMoodle

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.server.is_away:
            self.server.missed_calls += 1
            time.sleep(HANG_SECONDS if next(self.server.hangs) else 0)
            return
        payload = json.dumps(self.server.answers.get(form.get("wsfunction"), self.server.unknown)).encode()
        with suppress(ConnectionError):
            self.send_response_only(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(payload)
