import json
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone
from standardwebhooks import Webhook

from moodle_client.plugin import signing_key
from tests.moodle.replay import RECORDS_TOKEN


@pytest.fixture
def notify(moodle):
    def post(key=RECORDS_TOKEN, notice_id=None, **notice):
        body, now, notice_id = json.dumps({"site": moodle.url, **notice}), timezone.now(), notice_id or str(uuid4())
        headers = {
            "webhook-id": notice_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(signing_key(key)).sign(notice_id, now, body),
        }
        return Client().post("/webhooks/moodle", body, content_type="application/json", headers=headers)

    return post
