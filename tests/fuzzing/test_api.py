"""Every operation in the OpenAPI schema: no server error, and each response is as the schema says."""

from contextlib import suppress
from uuid import uuid4

import pytest
from django.db import connection
from hypothesis import Phase, given, settings
from pydantic import ValidationError
from schemathesis import GenerationMode

from chat.api.moodle_notices import Attempts, CourseSwitched
from tests.attachments.files import pdf_of
from tests.fuzzing.api_client import Caller, as_strict_as_postgresql
from tests.fuzzing.inputs import STATEMENT, seeded, with_each_part_replaced

# Most of these pass SQLite or JSON, and then fail PostgreSQL or UTF-8.
AWKWARD = ["a\x00", "a\ud800", 2**63 - 1, 10**30]
ERASURE = "DELETE /api/v1/me/data"


def sound_requests(caller):
    """Generated bodies seldom name a real row, so these reach further."""
    ids, asking = caller.ids, {"message": "Thanks"}
    xapi = {"headers": {"X-Experience-API-Version": "1.0.3"}}
    bodies = {
        "POST /api/v1/turns": [
            {**asking, "conversation": ids["conversations"], "page": {"title": "Costs", "module": 1}},
            {**asking, "answer": {"exercise": ids["exercises"], "pairs": {"a": "b"}}},
            {**asking, "practise": {"concept": 1}},
            {**asking, "aid": {"step": ids["steps"], "kind": "summary"}},
        ],
        "POST /webhooks/chat": [{**asking, "user": "ana", "course": "ACC101", "site": "default"}],
        "POST /api/v1/sessions": [{"ticket": "a.b.c"}],
        "POST /api/v1/turns/{id}/feedback": [{"helpful": False, "reason": "wrong", "comment": "No."}],
        "POST /api/v1/conversations": [{"q": "cost", "limit": 1}],
        "PATCH /api/v1/conversations/{id}": [{"title": "Costs"}],
        "POST /api/v1/conversations/{id}/handoffs": [{"note": "Why?", "consent": True}],
        "PATCH /api/v1/handoffs/{id}": [{"read": 1}],
        "POST /api/v1/me/assistant-tokens": [{"name": "Editor"}],
        "PUT /api/v1/me/notice": [{"version": caller.get("me/notice")["version"]}],
        "PUT /api/v1/me/consent": [{"records": True}],
        "PUT /api/v1/me/tool-servers/{id}": [{"agreed": True}],
        "PATCH /api/v1/me/profile": [{"preferences": {"pace": None}, "switches": {"trials": True}}],
        "PATCH /api/v1/me/path": [{"seen": True}],
        "PATCH /api/v1/me/path/steps/{id}": [{"done": False}],
    }
    return {label: [{"body": body} for body in each] for label, each in bodies.items()} | {
        "POST /xapi/statements": [{**xapi, "body": STATEMENT}],
        "PUT /xapi/statements": [{**xapi, "body": STATEMENT, "query": {"statementId": str(uuid4())}}],
        "POST /api/v1/attachments": [{"body": {"file": pdf_of("Rent is 400.")}, "media_type": "multipart/form-data"}],
    }


def generated(operation, mode):
    """They are drawn first and sent afterwards, since each changes what the next one meets."""
    cases = []

    @settings(seeded(4), phases=[Phase.generate])
    @given(operation.as_strategy(mode))
    def draw(case):
        cases.append(case)

    draw()
    return cases


def cases_for(operation, caller, sound):
    own = {"id": caller.own_id(operation.path)} if "{id}" in operation.path else {}
    for request in sound or [{}]:
        request = {"path_parameters": own, "media_type": "application/json" if sound else None, **request}
        yield operation.Case(**request)
        for value in AWKWARD if request["media_type"] == "application/json" else []:
            for body in with_each_part_replaced(request["body"], value):
                yield operation.Case(**{**request, "body": body})
        if own:
            yield operation.Case(**{**request, "path_parameters": {"id": 10**30}})
    if operation.body or operation.query or operation.headers:
        for mode in GenerationMode:
            for case in generated(operation, mode):
                case.path_parameters = own
                yield case


def order_of(operation):
    """Rows are deleted last, and parts before the whole."""
    label = operation.label
    return (operation.method.upper() == "DELETE", label == ERASURE, "conversations" in label, "{id}" not in label)


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_no_request_causes_a_server_error_or_a_response_that_the_schema_does_not_describe(
    ana, course, teacher, monkeypatch
):
    monkeypatch.setattr("chat.api.submitting.MAX_WAIT_SECONDS", 0)  # no worker is running
    course.site.consent_rule = course.site.Consent.STUDENT
    course.site.save()
    caller = Caller(ana, course)
    sound = sound_requests(caller)

    for operation in sorted(caller.operations, key=order_of):
        for case in cases_for(operation, caller, sound.get(operation.label)):
            caller.send(case)

    assert not caller.faults, "\n\n".join(f"{kind}\n{example}" for kind, example in caller.faults.items())
    never_succeeded = {operation.label for operation in caller.operations} - caller.succeeded
    assert never_succeeded == {"POST /api/v1/sessions"}  # a ticket needs a Moodle


def test_a_notice_from_moodle_is_refused_or_can_be_stored(student):
    """The schema leaves these out."""
    person = student.person
    person.moodle_id = 5
    person.save()
    attempt = {"id": 1, "quiz": 2, "course": 3, "name": "Final", "timed": True, "ends": 9, "lastactivity": 8}
    notices = {
        CourseSwitched: {"type": "course.switched", "course": 3, "shortname": "A", "fullname": "B", "enabled": False},
        Attempts: {"type": "attempts", "user": 5, "attempts": [attempt]},
    }

    with connection.execute_wrapper(as_strict_as_postgresql):
        for kind, notice in notices.items():
            for changed in (each for value in AWKWARD for each in with_each_part_replaced(notice, value)):
                with suppress(ValidationError):
                    kind.model_validate(changed).apply(person.site)

    assert (person.attempt_locks.get().quiz_name, person.site.courses.get(moodle_id=3).title) == ("Final", "B")
