"""A loopback Moodle that replays the LTI recordings, and a browser that keeps no cookie.

No signed token was recorded, so the recorded claims are signed with a key of the tests' own.
"""

import json
import time
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client
from jwt.algorithms import RSAAlgorithm

from bench.loopback import LoopbackServer
from courses.tokens import enrolment_for_token
from tests.moodle.replay import RECORDED_URL

RECORDINGS = Path(__file__).parent / "recordings"
TUTOR_URL = "https://tutor.example.edu"
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
CONFIGURATION, REGISTRATION, KEYS = (
    f"/mod/lti/{name}.php" for name in ["openid-configuration", "openid-registration", "certs"]
)


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class Platform(LoopbackServer):
    def __init__(self):
        super().__init__(_Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []  # (path, Authorization, JSON body)
        self.replies = {
            CONFIGURATION: self.recording("openid_configuration"),
            REGISTRATION: self.recording("registration"),
            KEYS: self.recording("jwks"),
        }
        self.use_key("first")

    def recording(self, name):
        return json.loads((RECORDINGS / f"{name}.json").read_text("utf-8").replace(RECORDED_URL, self.url))

    def use_key(self, name):
        self.key_id = name
        public = RSAAlgorithm.to_jwk(private_key(name).public_key(), as_dict=True)
        self.replies[KEYS]["body"]["keys"][0].update(kid=name, n=public["n"])

    def asked_for(self, path):
        return [request for request in self.requests if request[0] == path]

    def open_link(self, link, **changes):
        query = {"openid_configuration": self.url + CONFIGURATION, "registration_token": "TOKEN", **changes}
        return Client().get(urlsplit(link).path, query)

    def log_in(self, name="launch_student"):
        """What the tutor asks of Moodle's auth.php."""
        response = Client().post("/lti/login", self.recording(name)["login_initiation"]["params"])
        assert not response.cookies
        assert response["Location"].startswith(f"{self.url}/mod/lti/auth.php?")
        return dict(parse_qsl(urlsplit(response["Location"]).query))

    def signed_form(self, name="launch_student", changes=(), key=None):
        asked, now = self.log_in(name), int(time.time())
        claims = self.recording(name)["id_token_claims"] | {"nonce": asked["nonce"], "iat": now, "exp": now + 60}
        token = jwt.encode(claims | dict(changes), private_key(key or self.key_id), "RS256", {"kid": self.key_id})
        return {"id_token": token, "state": asked["state"]}

    def launch(self, *arguments, **options):
        return post_launch(self.signed_form(*arguments, **options))


def post_launch(form, language="en"):
    return Client().post("/lti/launch", form, headers={"Accept-Language": language})


def signed_in(response):
    """Whom the launch let in: a student by a redirect, a teacher by links."""
    token = response.get("Location", response.text).partition("#token=")[2].partition('"')[0]
    return enrolment_for_token(token)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, self.headers["Authorization"], sent and json.loads(sent)))
        reply = self.server.replies[self.path]
        if "wait_for" in reply:
            reply["wait_for"].wait(5)
            return
        body = (reply["body"] if isinstance(reply["body"], str) else json.dumps(reply["body"])).encode()
        self.send_response_only(reply["status"])
        headers = {"Content-Type": reply["content_type"], "Content-Length": len(body), **reply.get("headers", {})}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.do_GET()
