import json
from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks.webhooks import Webhook

from courses.models import Person, Site
from courses.roster import add_course, enrol
from orchestrator.models import Turn

BODY = {"user": "Ana", "course": "acc101", "message": "What is overhead?"}


@pytest.fixture
def call(client, student):
    def post(body=BODY, *, site=student.course.site, age=timedelta(0), sent=None, headers=None):
        at = timezone.now() - age
        signed = {
            "webhook-id": "msg_1",
            "webhook-timestamp": str(int(at.timestamp())),
            "webhook-signature": Webhook(site.webhook_secret).sign("msg_1", at, json.dumps(body)),
        }
        payload = json.dumps(sent or body)
        return client.post("/webhooks/chat", payload, content_type="application/json", headers=signed | (headers or {}))

    return post


def test_a_signed_call_makes_the_students_turn_and_a_replay_makes_no_other(call, student):
    first, replay = call(), call()

    assert (first.status_code, first.json()["id"]) == (202, replay.json()["id"])
    assert Turn.objects.get().enrolment == student


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ({"age": timedelta(minutes=6)}, "too old"),
        ({"age": timedelta(minutes=-6)}, "too new"),
        ({"sent": {**BODY, "message": "Something else"}}, "No matching signature"),
        ({"headers": {"webhook-signature": "nonsense"}}, "No matching signature"),
        ({"headers": {"webhook-signature": ""}}, "Missing"),
        ({"headers": {"webhook-timestamp": "soon"}}, "Invalid"),
    ],
)
def test_a_stale_or_wrong_signature_stores_nothing(call, fault, says):
    response = call(**fault)

    assert response.status_code == 401
    assert says in response.json()["detail"]
    assert not Turn.objects.exists()


def test_a_webhook_never_creates_or_enrols_a_user(call, outsider):
    assert [call({**BODY, "user": user}).status_code for user in ("nobody", "omar")] == [404, 404]
    assert Person.objects.count() == 2


def test_a_secret_works_only_for_its_own_site(call):
    north = Site.objects.create(slug="north", name="North")
    namesake = enrol("ana", add_course(north, "ACC101"))

    assert call(site=north).status_code == 401
    assert call({**BODY, "site": "north"}).status_code == 401
    assert call({**BODY, "site": "north"}, site=north).status_code == 202
    assert Turn.objects.get().enrolment == namesake
