"""The product as real processes: embedded, and on PostgreSQL with Redis and a Celery worker."""

from contextlib import ExitStack

import pytest
import requests

from bench import servers
from bench.deployment import Deployment
from bench.stub_model import StubModel
from tests.support import DEMO_COURSES, parse_events, varied_explanations

POOL_SIZE = 4
USERNAMES = ["ana", "ben", "chloe", "diego", "farid", "gus", "hana", "ivy", *(f"eva{number}" for number in range(50))]
# One process does it for all, since starting a command for each would take longer than the tests.
ISSUE_TOKENS = f"""
from courses import models, roster, tokens
for username in {USERNAMES}:
    print(tokens.issue_token(roster.enrol(username, models.Course.objects.get())))
"""


class Tutor:
    def __init__(self, deployment, model, redis):
        self.deployment, self.model, self.redis = deployment, model, redis
        tokens = deployment.run("shell", "--no-imports", "-c", ISSUE_TOKENS).split()
        self.tokens = dict(zip(USERNAMES, tokens, strict=True))
        self.is_campus = "REDIS_URL" in deployment.environment
        self.web = deployment.serve()
        self.worker = deployment.start("worker") if self.is_campus else self.web

    def student(self, username):
        return Student(self.deployment.url, self.tokens[username])

    def kill_and_replace_the_worker(self):
        self.worker.kill()
        self.worker.wait()
        self.worker = self.deployment.start("worker") if self.is_campus else self.deployment.serve()


class Student:
    def __init__(self, url, token):
        self.url, self.token = f"{url}/api/v1", token

    def request(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        response = requests.request(method, self.url + path, headers=headers, timeout=90, **options)
        response.raise_for_status()
        return response

    def send(self, message, after=None, headers=None):
        body = {"message": message, "conversation": after and after["conversation"]}
        return self.request("POST", "/turns", headers, json=body).json()

    def ask(self, message, after=None):
        return self.send(message, after, {"Prefer": "wait=80"})

    def events(self, turn, headers=None):
        headers = {"Accept": "text/event-stream", **(headers or {})}
        with self.request("GET", f"/turns/{turn['id']}/events", headers, stream=True) as response:
            yield from parse_events(line.decode() for line in response.iter_lines(chunk_size=None))

    def finished(self, turn):
        return list(self.events(turn))[-1][2]


@pytest.fixture(scope="package", params=["embedded", "campus"])
def running_tutor(request, tmp_path_factory):
    with ExitStack() as stack:
        model = stack.enter_context(StubModel(varied_explanations()).running())
        redis = stack.enter_context(ExitStack())
        settings = {**model.environment, "ELA_LEASE_SECONDS": "4", "ELA_MESSAGES_PER_MINUTE": "1000"}
        settings["ELA_POLICY_MODE"] = "heuristic"
        if request.param == "campus":
            try:
                settings["DATABASE_URL"] = stack.enter_context(servers.postgresql())
                settings["REDIS_URL"] = redis.enter_context(servers.redis())
            except servers.NotInstalled as missing:
                pytest.skip(str(missing))
            settings["ELA_DATABASE_POOL"] = str(POOL_SIZE)
        deployment = stack.enter_context(Deployment(tmp_path_factory.mktemp(request.param), settings))
        if request.param == "campus":
            deployment.run("migrate")
        deployment.run("course", "add", "ACC101")
        deployment.run("ingest", "ACC101", DEMO_COURSES / "ACC101")
        yield Tutor(deployment, model, redis)


@pytest.fixture
def tutor(running_tutor):
    running_tutor.model.script = varied_explanations()
    return running_tutor
