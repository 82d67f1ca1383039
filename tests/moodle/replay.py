"""A loopback server that replays what a real Moodle 4.5.5 answered. It makes nothing up.

A recording in `recordings/` answers a call to its function that agrees with it on every parameter that says whose or
what. A call that nothing answers gets HTTP 501 and is listed in `unanswered`.
"""

import json
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from bench.loopback import LoopbackServer
from moodle_client.client import _form_fields

RECORDINGS = Path(__file__).parent / "recordings"
# One small recording a line, from a restored copy of the courses, cut down to the fields that are read.
_BY_STUDENT = RECORDINGS / "coursework_by_student.jsonl"
RECORDED_AT = 1798194720
RECORDED_URL = "https://moodle.example.edu"
RECORDS_TOKEN, CONTENT_TOKEN = "records-token", "content-token"
DOWNLOAD = "webservice/pluginfile.php"

IDENTIFYING = {"userid", "courseid", "quizid", "attemptid", "assignid", "forumid", "id", "cmid", "field", "url"}


@cache
def _text_of(name):
    return (RECORDINGS / f"{name}.json").read_text(encoding="utf-8")


def recording(name):
    """A fresh copy, which a test may edit to stand for a later state of the course."""
    return json.loads(_text_of(name))


class Replay(LoopbackServer):
    def __init__(self):
        super().__init__(_Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []  # (token, function, parameters)
        self.unanswered = []
        self.outage = None  # the name of an error recording that answers everything
        self._preferred = []
        self._usual = [recording(path.stem) for path in sorted(RECORDINGS.glob("*.service.json"))]
        self._usual += map(json.loads, _BY_STUDENT.read_text(encoding="utf-8").splitlines())

    @property
    def environment(self):
        return {"MOODLE_URL": self.url, "MOODLE_TOKEN": RECORDS_TOKEN, "MOODLE_CONTENT_TOKEN": CONTENT_TOKEN}

    def prefer(self, *recordings, token=None):
        """Answer with these, given by name or edited, before any usual or earlier one."""
        for item in recordings:
            self._preferred.insert(0, (token, recording(item) if isinstance(item, str) else item))

    def install_plugin(self):
        names = (path.stem for path in sorted(RECORDINGS.glob("plugin_*.json")))
        self.prefer(*(name for name in names if "function" in recording(name)), token=RECORDS_TOKEN)

    def answer(self, token, function, parameters):
        self.calls.append((token, function, parameters))
        if self.outage:
            return recording(self.outage)
        if token not in (RECORDS_TOKEN, CONTENT_TOKEN):
            return recording("error_download_invalid_token" if function == DOWNLOAD else "error_invalid_token")
        for candidates in ([item for only, item in self._preferred if only in (None, token)], self._usual):
            if matches := [item for item in candidates if _answers(item, function, parameters)]:
                return min(matches, key=lambda item: len(_parameters(item).items() ^ parameters.items()))
        self.unanswered.append((function, parameters))
        return {"status": 501, "content_type": "text/plain", "body": "not recorded"}


def _parameters(item):
    fields = dict(_form_fields(item["params"]))
    return {"url": urlsplit(fields["url"]).path} if item["function"] == DOWNLOAD else fields


def _answers(item, function, asked):
    return item["function"] == function and all(_parameters(item).get(name) == asked.get(name) for name in IDENTIFYING)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        path = urlsplit(self.path).path
        if path.startswith(f"/{DOWNLOAD}"):
            item = self.server.answer(form.get("token"), DOWNLOAD, {"url": path})
        else:
            form.pop("moodlewsrestformat")
            item = self.server.answer(form.pop("wstoken"), form.pop("wsfunction"), form)
        body, headers = item["body"], {"Content-Type": item["content_type"]}
        if isinstance(body, dict) and "_saved_as" in body:
            payload = (RECORDINGS / body["_saved_as"]).read_bytes()
            headers["Content-Disposition"] = "attachment"
        else:
            payload = (
                (body if isinstance(body, str) else json.dumps(body)).replace(RECORDED_URL, self.server.url).encode()
            )
        self.send_response_only(item["status"])
        for name, value in {**headers, "Content-Length": len(payload)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)
