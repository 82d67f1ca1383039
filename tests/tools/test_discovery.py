import sys
from typing import Annotated, Literal

import pytest
from mcp.server import MCPServer
from pydantic import Field
from starlette.responses import Response

from ela.doctor.tool_servers import check_tool_servers
from inference.errors import ModelUnavailable
from orchestrator.jobs.running import run_job
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job
from tests.tools import outside_server as program
from tests.tools.outside_server import ARTICLE, Library
from tests.tools.servers import register, serving, switch_on
from toolbox.models import ToolServer
from toolbox.outside import schemas
from toolbox.outside.calling import MOST_CALLS, Call, call_tools
from toolbox.outside.commands import Command
from toolbox.outside.discovery import approve, discover, register_commands
from toolbox.outside.failures import Failure
from toolbox.outside.results import MOST_CHARACTERS
from toolbox.trust import Trust


def look_up(server, student, *terms):
    return call_tools([Call(server.tools.get(), {"term": term}) for term in terms], student)


def test_tools_wait_for_their_embedding_model_and_the_doctor_says_so(transactional_db, course, library, monkeypatch):
    def unavailable():
        raise ModelUnavailable("The hub is down.")

    with monkeypatch.context() as patch:
        patch.setattr("toolbox.outside.discovery.tool_embedder", unavailable)
        register(course, library.address)
        [before] = check_tool_servers(course.site)
    [after] = check_tool_servers(course.site)

    assert "embedding model is not available" in before.text
    assert "answers" in after.text


def test_the_guide_is_made_from_the_schema(course):
    server = MCPServer("weather", log_level="CRITICAL")

    @server.tool(description="Forecast.")
    def forecast(
        city: Annotated[str, Field(description="Its English name")],
        days: Annotated[int, Field(le=7)] = 1,
        unit: Literal["C", "F"] | None = None,
    ) -> str:
        return city

    with serving(server) as address:
        tool = register(course, address).tools.get()

    assert tool.guide.splitlines() == [
        "Forecast.",
        "- city (string, required): Its English name",
        "- days (integer, optional, maximum 7, default 1)",
        '- unit (one of ["C", "F"], optional)',
    ]


def test_only_the_version_that_was_shown_can_be_approved(encyclopedia, library):
    shown = encyclopedia.tools.get()
    library.describe_as("Something else.")
    discover(encyclopedia)

    assert not approve(shown, shown.digest)
    assert not encyclopedia.tools.get().is_approved


def test_a_scheduled_job_drops_a_tool_that_is_gone(encyclopedia, library):
    library.remove_tool("look_up")

    schedule_due_jobs()
    run_job(Job.objects.get(kind=Job.Kind.TOOLS).pk)

    assert not encyclopedia.tools.exists()


def test_the_token_is_sent_and_a_refusal_is_named(course):
    def guarded(app):
        async def guard(scope, receive, send):
            is_let_in = scope["type"] != "http" or (b"authorization", b"Bearer sesame") in scope["headers"]
            await (app if is_let_in else Response(status_code=401))(scope, receive, send)

        return guard

    with serving(Library(), guarded) as address:
        problems = [register(course, address, token, token=token).problem for token in ("sesame", "barley")]

    assert problems == ["", Failure.DENIED]


def test_results_are_limited_in_size_and_calls_in_number(encyclopedia, library, student):
    library.article = "word " * 1000
    outcomes = look_up(encyclopedia, student, *"abcde")
    library.article = "word " * 300_000
    [huge] = look_up(encyclopedia, student, "f")

    assert len(outcomes) == MOST_CALLS
    assert all(len(outcome.content.text) <= MOST_CHARACTERS + 2 for outcome in outcomes)
    assert huge.failure is Failure.TOO_LARGE


def test_computation_over_http_is_refused_since_nothing_confines_it(course, library):
    assert register(course, library.address, trust=Trust.COMPUTATION).problem == Failure.NO_SANDBOX


@pytest.mark.parametrize("trust", [Trust.PUBLIC, Trust.COMPUTATION])
def test_a_configured_command_is_a_server_until_it_leaves_the_configuration(course, student, settings, trust):
    readable = [sys.prefix, sys.base_prefix, program.__file__]
    command = Command(command=sys.executable, args=[program.__file__], trust=trust, readable=readable)
    settings.MCP_SERVERS = {"Local": command}
    register_commands(course.site)
    ToolServer.objects.update(timeout_seconds=90)

    [outcome] = look_up(switch_on(ToolServer.objects.get(), course), student, "kaizen")
    settings.MCP_SERVERS = {}
    register_commands(course.site)
    [later] = look_up(ToolServer.objects.get(), student, "lean")

    assert outcome.content.text == ARTICLE
    assert later.failure is Failure.NOT_CONFIGURED
    assert later.call.tool.is_approved


def test_a_schema_that_points_elsewhere_is_not_followed(tmp_path):
    (tmp_path / "anything.json").write_text("{}")

    assert not schemas.fits({"term": "a"}, {"properties": {"term": {"$ref": (tmp_path / "anything.json").as_uri()}}})
