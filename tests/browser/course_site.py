"""A course page on another site, doing what the plugin does: it adds the widget, signs tickets and reports attempts."""

import json
from base64 import b64encode
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler
from uuid import uuid4

import requests
from standardwebhooks.webhooks import Webhook

from bench.loopback import LoopbackServer
from moodle_client.plugin import signing_key
from tests.moodle.replay import RECORDS_TOKEN
from tests.moodle.tickets import COURSE, ticket

PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><title>Course</title>
<style>button, dialog, iframe {{ display: none !important }}</style>
<a href="/course/view.php?id=2">Back to the course</a>
<script async src="{tutor}/static/chat/widget.js" data-ticket-url="/ticket.php?id=2" data-lang="en"
  data-title="Overhead &amp; &lt;rates&gt;" data-module="3"></script>"""


class CourseSite(LoopbackServer):
    def __init__(self, tutor):
        super().__init__(_Handler)
        self.url = f"http://localhost:{self.server_port}"  # to a browser, another site than 127.0.0.1
        self.tutor = tutor
        self.page = None  # markup and headers to serve in place of the usual
        self.user = self.tickets = self.ticket_status = 0

    def log_in_someone_new(self):
        self.user, self.tickets, self.ticket_status = self.user + 1, 0, 200

    def report_attempt(self, *, in_progress):
        now = datetime.now(UTC)
        times = {"timed": True, "ends": int(now.timestamp()) + 3600, "lastactivity": int(now.timestamp())}
        attempts = [{"id": self.user, "quiz": 1, "course": COURSE["course"], "name": "Midterm", **times}] * in_progress
        body = json.dumps({"site": self.url, "type": "attempts", "user": self.user, "attempts": attempts})
        notice_id = uuid4().hex
        headers = {
            "Content-Type": "application/json",
            "webhook-id": notice_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(b64encode(signing_key(RECORDS_TOKEN)).decode()).sign(notice_id, now, body),
        }
        assert requests.post(f"{self.tutor}/webhooks/moodle", body, headers=headers).json() == {"locked": in_progress}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        markup, headers = self.server.page or (PAGE.format(tutor=self.server.tutor), {})
        self._reply(200, "text/html", markup, headers.items())

    def do_POST(self):
        site = self.server
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.path.startswith("/ticket.php"):
            return self._reply(403, "text/html", "")  # as a Moodle whose web services are off
        site.tickets += 1
        signed = ticket(iss=site.url, sub=str(site.user), username=f"user{site.user}")
        body = {"ticket": signed} if site.ticket_status == 200 else {}
        return self._reply(site.ticket_status, "application/json", json.dumps(body))

    def _reply(self, status, content_type, body, headers=()):
        self.send_response_only(status)
        for name, value in [("Content-Type", content_type), *headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())
