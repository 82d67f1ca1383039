"""Helpers that tests of several packages share."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Barrier

import numpy as np
from django.db import connection
from django.test import Client

import ela
from courses.tokens import issue_token
from inference.models import embedder
from orchestrator.models import Turn
from orchestrator.turns.running import run_turn

DEMO_COURSES = Path(ela.__file__).parent / "demo_courses"

EXPLANATIONS = [
    "It is like keeping a diary of every coin spent.\n\nBosses read that diary before big choices.",
    "Picture a bakery that adds up flour, wages and rent for each loaf it sells.",
    "Think of it as a receipt for everything that went into one thing.",
    "Follow the money from the warehouse, through the workshop, to the shelf.",
]


def varied_explanations():
    """A script that does not repeat itself soon."""
    explanations = itertools.cycle(EXPLANATIONS)
    return lambda request: next(explanations)


def text_of(request):
    return "\n".join(message["content"] for message in request["messages"])


class RememberingEmbedder:
    """The real model, asked once for each text of the material that many tests index."""

    @property
    def name(self):
        return embedder().name

    def embed(self, texts):
        return np.stack([_vector(text) for text in texts])


@cache
def _vector(text):
    return embedder().embed([text])[0]


class Chat:
    """One person talking through the HTTP API, with the test standing in for the worker."""

    def __init__(self, enrolment):
        self.token = issue_token(enrolment)
        self.conversation = None

    @property
    def http(self):
        return Client(headers={"Authorization": f"Bearer {self.token}"})

    def post(self, body, headers=None):
        return self.http.post("/api/v1/turns", body, content_type="application/json", headers=headers)

    def send(self, message, **extra):
        response = self.post({"message": message, "conversation": self.conversation, **extra})
        assert response.status_code == 202, response.content
        self.conversation = response.json()["conversation"]
        return Turn.objects.get(pk=response.json()["id"])

    def ask(self, message, **extra):
        turn = self.send(message, **extra)
        run_turn(turn.pk)
        return self.http.get(f"/api/v1/turns/{turn.pk}").json()

    def ask_afresh(self, message, **extra):
        self.conversation = None
        return self.ask(message, **extra)

    def rate(self, turn, helpful):
        path = f"/api/v1/turns/{turn['id']}/feedback"
        return self.http.post(path, {"helpful": helpful}, content_type="application/json")


def events_of(turn):
    return list(Turn.objects.get(pk=turn["id"]).events.order_by("number").values_list("kind", "text"))


def parse_events(lines):
    """(id, event, data) for each server-sent event, as its lines arrive."""
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "event" in fields:
            yield int(fields["id"]), fields["event"], json.loads(fields["data"])
            fields = {}


def all_at_once(count, action):
    """Call `action(0)` to `action(count - 1)` together, each on its own thread and connection."""
    barrier = Barrier(count)

    def run(number):
        barrier.wait()
        try:
            return action(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
