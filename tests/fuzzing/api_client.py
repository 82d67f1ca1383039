"""A student with something of every kind, whose requests go through schemathesis, in process."""

import base64
from datetime import UTC, datetime
from uuid import uuid4

import schemathesis
from django.core.cache import cache
from django.core.wsgi import get_wsgi_application
from django.db import connection
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks
from standardwebhooks.webhooks import Webhook
from werkzeug.wrappers import Request

from courses.models import Site
from domain.exercises import Answer, Exercise, Kind
from knowledge.graph.building import build_graph
from learners.models import Item, XapiCredential
from learners.xapi.credentials import issue
from orchestrator.models import Turn
from orchestrator.turns.running import run_turn
from tests.attachments.files import uploaded
from tests.fuzzing.inputs import is_storable
from toolbox.trust import Trust

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def as_strict_as_postgresql(execute, sql, parameters, many, context):
    for value in () if many else parameters or ():
        assert not isinstance(value, str) or is_storable(value), f"{value!a} reached {sql}"
    return execute(sql, parameters, many, context)


class Caller:
    def __init__(self, chat, course):
        self.faults, self.succeeded = {}, set()
        self._chat, self._django = chat, get_wsgi_application()
        Site.objects.update(messages_per_day=30_000, messages_per_minute=30_000)
        self._webhook = Webhook(course.site.webhook_secret)
        credential = XapiCredential(course=course, name="Lab")
        secret = issue(credential)
        self._basic = base64.b64encode(f"{credential.key}:{secret}".encode()).decode()
        self.ids = self._use_the_tutor(course)
        schema = schemathesis.openapi.from_wsgi("/api/schema", self._signed_in)
        self.operations = [result.ok() for result in schema.get_all_operations()]

    def send(self, case):
        cache.clear()  # of the pause between two exports
        response = case.call()
        if response.status_code < 300:
            self.succeeded.add(case.operation.label)
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as failures:
            for failure in failures.exceptions:
                asked = ascii((case.path_parameters, case.query, case.headers, case.body))[:400]
                self.faults.setdefault(f"{case.operation.label}: {failure.title}", f"{failure.message[:400]} {asked}")
        if response.status_code == 202:
            run_turn(turn_id := response.json()["id"])
            if Turn.objects.get(pk=turn_id).status != "done":
                self.faults.setdefault(f"{case.operation.label}: the turn failed", ascii(case.body))

    def own_id(self, path):
        return self.ids[path.partition("/{id}")[0].rpartition("/")[2]]

    def _signed_in(self, environ, start_response):
        path = environ["PATH_INFO"]
        environ["HTTP_AUTHORIZATION"] = f"Basic {self._basic}" if "xapi" in path else f"Bearer {self._chat.token}"
        if path.startswith("/webhooks/"):
            name, now, body = uuid4().hex, datetime.now(UTC), Request(environ).get_data()
            environ["wsgi.input"].seek(0)
            environ["HTTP_WEBHOOK_ID"], environ["HTTP_WEBHOOK_TIMESTAMP"] = name, str(int(now.timestamp()))
            environ["HTTP_WEBHOOK_SIGNATURE"] = self._webhook.sign(name, now, body)
        with connection.execute_wrapper(as_strict_as_postgresql):
            return self._django(environ, start_response)

    def _use_the_tutor(self, course):
        chat = self._chat
        build_graph(course, None)
        question = Exercise(kind=Kind.SHORT, stem="Which cost never changes?", answers=[Answer(value="fixed")])
        content = question.model_dump(mode="json")
        Item.objects.create(course=course, source="bank", state="approved", language="en", content=content)
        server = course.tool_servers.create(site=course.site, name="Registry", trust=Trust.LEARNER)
        file = uploaded(chat)
        turn = chat.ask("I work as a baker. What is a fixed cost?")
        exercise = chat.ask("Quiz me", practise={"concept": None})["exercise"]
        chat.ask("Plan my study", plan={"goal": "overhead"})
        return {
            "turns": turn["id"],
            "conversations": chat.conversation,
            "attachments": file,
            "exercises": exercise["id"],
            "tool-servers": server.pk,
            "handoffs": self._post(f"conversations/{chat.conversation}/handoffs", note="Why?", consent=True)["id"],
            "assistant-tokens": self._post("me/assistant-tokens", name="Editor")["id"],
            "memories": self.get("me/profile")["memories"][0]["id"],
            "steps": self.get("me/path")["path"]["steps"][0]["id"],
        }

    def get(self, path):
        return self._chat.http.get(f"/api/v1/{path}").json()

    def _post(self, path, **body):
        return self._chat.http.post(f"/api/v1/{path}", body, content_type="application/json").json()
