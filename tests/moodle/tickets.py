"""Tickets as the plugin signs them."""

import secrets
import time

import jwt

from moodle_client.plugin import signing_key
from tests.moodle.replay import RECORDED_URL, RECORDS_TOKEN

ANA = {"sub": "4", "username": "ana", "role": "student", "lang": "es", "tz": "America/Bogota"}
COURSE = {"course": 2, "shortname": "ACC201", "fullname": "Cost Accounting"}


def ticket(records_token=RECORDS_TOKEN, algorithm="HS256", age=0, life=300, **changes):
    """Ana's, unless changed. A claim that is None is left out."""
    issued = int(time.time()) - age
    usual = {"iss": RECORDED_URL, "aud": "ela-chat", "iat": issued, "exp": issued + life, "jti": secrets.token_hex(16)}
    claims = {name: value for name, value in {**usual, **ANA, **COURSE, **changes}.items() if value is not None}
    return jwt.encode(claims, None if algorithm == "none" else signing_key(records_token), algorithm)
