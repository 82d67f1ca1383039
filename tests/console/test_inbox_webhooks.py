import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from uuid import uuid4

import pytest
import time_machine
from standardwebhooks.webhooks import Webhook as Verifier

from courses.models import Course, InboxItem, Site
from learners.risk.alerts import follow
from orchestrator.models import OutboxItem, Webhook
from orchestrator.outbox.sending import send_item
from tests.console.staff import signed_in
from tests.handoffs.conftest import Asker

PAGES = "/admin/orchestrator/webhook/"


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 204)
        self.send_header("Location", "/elsewhere")
        self.end_headers()


@pytest.fixture
def listener():
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.statuses = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fields(transactional_db, course, listener):
    address, events = (
        f"http://127.0.0.1:{listener.server_port}/in",
        ["handoff.created", "alert.wellbeing", "alert.risk"],
    )
    return {"name": "n8n", "site": course.site_id, "address": address, "events": events, "active": "on"}


def work():
    for item in OutboxItem.objects.order_by("pk"):
        send_item(item.pk)


def raise_each(student):
    Asker(student).hand_over("marmalade")
    InboxItem.raise_for(student, uuid4(), InboxItem.Kind.WELLBEING, "marmalade")
    for risk in (0.9, 0.95):
        follow(student.pk, risk, "marmalade")
    work()


def test_events_are_signed_with_the_secret_shown_once_and_hold_no_words_or_name(
    admin_client, fields, listener, student, teacher, settings
):
    settings.PUBLIC_URL = "https://tutor.example.edu"
    shown, webhook = admin_client.post(f"{PAGES}add/", fields).text, Webhook.objects.get()

    raise_each(student)

    events = [Verifier(webhook.secret).verify(*request) for request in listener.received]
    assert [event["type"] for event in events] == fields["events"]
    assert not any(word in str(events) for word in ("marmalade", "ana"))
    assert "marmalade" in signed_in(teacher).get(events[0]["data"]["url"].removeprefix(settings.PUBLIC_URL)).text
    page = admin_client.get(f"{PAGES}{webhook.pk}/change/").text
    assert (webhook.secret in shown, webhook.secret in page, page.count(">Delivered<")) == (True, False, 3)
    renewed = admin_client.post(f"{PAGES}{webhook.pk}/change/", {**fields, "_new_secret": ""}).text
    assert (Webhook.objects.get().secret in renewed, webhook.secret in renewed) == (True, False)


@pytest.mark.parametrize(("status", "requests", "end"), [(503, 2, "done"), (307, 1, "failed"), (410, 1, "failed")])
def test_a_fault_is_retried_with_the_same_id_and_a_redirect_is_not_followed(
    admin_client, fields, listener, status, requests, end
):
    admin_client.post(f"{PAGES}add/", fields)
    listener.statuses.append(status)

    admin_client.post(f"{PAGES}{Webhook.objects.get().pk}/change/", {**fields, "_test": ""})
    work()
    with time_machine.travel(timedelta(minutes=1)):
        work()

    assert (len(listener.received), OutboxItem.objects.get().status) == (requests, end)
    assert len({(body, headers["webhook-id"]) for body, headers in listener.received}) == 1


def test_only_chosen_events_of_its_own_sites_real_courses_are_sent(
    admin_client, fields, listener, student, classmate, teacher
):
    admin_client.post(f"{PAGES}add/", {**fields, "events": ["alert.risk"]})
    admin_client.post(f"{PAGES}add/", {**fields, "site": Site.objects.create(slug="other").pk})

    raise_each(student)
    Course.objects.update(simulated=True)
    raise_each(classmate)

    assert [b"alert.risk" in body for body, _ in listener.received] == [True]


def test_only_an_operator_sets_an_address_and_only_a_web_one(admin_client, fields, teacher):
    helen = signed_in(teacher)

    assert (helen.get(PAGES).status_code, helen.post(f"{PAGES}add/", fields).status_code) == (403, 403)
    for address in ("n8n", fields["address"].replace("http", "ftp"), fields["address"].replace("//", "")):
        assert "Write a full address" in admin_client.post(f"{PAGES}add/", {**fields, "address": address}).text
    assert not Webhook.objects.exists()
