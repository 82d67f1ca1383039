import subprocess
import sys
from datetime import timedelta

import pytest
import requests
from django.utils import timezone

from courses.models import AccessToken, Course, Enrolment
from courses.tokens import issue_token
from tests.mcp_server.assistant import Assistant
from tests.support import Chat, all_at_once

TOKENS = "/api/v1/me/assistant-tokens"
LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ALWAYS = {"ask_tutor", "get_answer", "search_course", "define_term"}
RECORDS = {"my_deadlines", "my_grades", "my_mastery"}


def post(assistant, body=LIST, **headers):
    return requests.post(assistant.address, json=body, headers={**assistant.headers, **headers}, timeout=30)


def create(chat, name="Laptop"):
    return chat.http.post(TOKENS, {"name": name}, content_type="application/json")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_new_and_older_clients_list_tools_of_which_none_names_a_person(address, student, sandbox, mode):
    assistant = Assistant(address, student, mode=mode)

    tools = assistant.tools()

    assert set(tools) == ALWAYS | RECORDS | {"calculate", "run_python"}
    assert {name for tool in tools.values() for name in tool.input_schema["properties"]} == {
        *("message", "conversation", "turn", "query", "limit", "term"),
        *("operation", "expression", "variable", "bounds", "code", "stdin"),
    }
    assert assistant.call("my_mastery") == {"concepts": []}
    assert "student" in assistant.refusal("my_grades", student="ben")


def test_a_request_needs_no_earlier_one_and_leaves_no_session(assistant):
    response = post(assistant)

    assert {tool["name"] for tool in response.json()["result"]["tools"]} >= ALWAYS
    assert "Mcp-Session-Id" not in response.headers
    assert requests.get(assistant.address, headers=assistant.headers, timeout=30).status_code == 405


def test_a_student_makes_a_token_sees_it_once_uses_it_and_revokes_it(address, student, classmate):
    ana, ben = Chat(student), Chat(classmate)
    made = create(ana).json()
    assistant = Assistant(address, token=made.pop("token"))

    assert ana.http.get(TOKENS).json() == {"tokens": [made]}
    assert ben.http.get(TOKENS).json() == {"tokens": []}
    assert ben.http.delete(f"{TOKENS}/{made['id']}").status_code == 404
    assert set(assistant.tools()) >= ALWAYS
    assert ana.http.delete(f"{TOKENS}/{made['id']}").status_code == 204
    assert post(assistant).status_code == 401
    assert ana.http.get(TOKENS).json() == {"tokens": []}


def test_an_assistants_token_opens_neither_the_api_nor_the_console(address, teacher, client):
    assistant = Assistant(address, teacher)

    assert client.get("/api/v1/me", headers=assistant.headers).status_code == 401
    assert client.post(TOKENS, {"name": "x"}, "application/json", headers=assistant.headers).status_code == 401
    assert client.post("/admin/enter", {"token": assistant.token}).status_code == 403
    assert not RECORDS & set(assistant.tools())


def test_tokens_need_a_name_and_are_limited_in_number(student):
    ana = Chat(student)

    assert [create(ana, name).status_code for name in (" ", "x" * 61, 7, "a\0")] == [400] * 4
    assert sorted(all_at_once(12, lambda _: create(ana).status_code)) == [201] * 10 + [409] * 2


def test_a_preview_makes_no_token(student):
    Enrolment.objects.update(role=Enrolment.Role.PREVIEW)

    assert create(Chat(student)).status_code == 403


def test_a_missing_wrong_or_expired_token_is_challenged(assistant, student):
    answers = [post(assistant, Authorization=header) for header in (None, "Bearer no", f"Basic {assistant.token}")]
    assert post(assistant, Authorization=f"Bearer {issue_token(student)}").status_code == 200
    AccessToken.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    answers.append(post(assistant))

    assert {(answer.status_code, answer.headers["WWW-Authenticate"]) for answer in answers} == {(401, "Bearer")}


@pytest.mark.parametrize(("table", "field"), [(Enrolment, "active"), (Course, "enabled")])
def test_it_closes_with_the_enrolment_or_the_course(assistant, table, field):
    table.objects.update(**{field: False})

    assert post(assistant).status_code == 403


def test_other_hosts_other_origins_and_long_bodies_are_refused(assistant):
    assert post(assistant, Host="elsewhere.example").status_code == 400
    assert [post(assistant, Origin=each).status_code for each in ("https://elsewhere.example", "null")] == [403, 403]
    assert post(assistant, Origin=assistant.address.removesuffix("/mcp")).status_code == 200
    assert post(assistant, {**LIST, "params": {"cursor": "x" * 300_000}}).status_code == 413
    assert post(assistant, ["not", "a", "request"]).status_code == 400


@pytest.mark.parametrize(
    ("course_language", "query", "accepted", "title"),
    [
        ("es", "", "*", "Buscar en el curso"),
        ("es", "", "fr, en-GB;q=0.8", "Search the course"),
        ("en", "?lang=es", "en", "Buscar en el curso"),
    ],
)
def test_it_speaks_the_persons_language_or_else_the_courses(address, student, course_language, query, accepted, title):
    Course.objects.update(language=course_language)
    assistant = Assistant(address + query, student, headers={"Accept-Language": accepted})

    assert assistant.tools()["search_course"].title == title
    assert assistant.prompt("socratic", topic="x")[0].startswith("Ayúdame" if "Buscar" in title else "Help me")


def test_starting_the_server_does_not_import_the_sdk():
    script = "import sys, ela.server, ela.urls; print([name for name in ('mcp', 'sympy') if name in sys.modules])"

    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
