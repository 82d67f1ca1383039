"""A site's MCP servers, each asked for its tools now."""

from django.db.models import F

from courses.models import Site
from ela.doctor.findings import Findings, ok, warning
from inference.errors import ModelError
from inference.models import tool_embedder
from toolbox.outside.discovery import discover, register_commands
from toolbox.problems import problem_of

_EMBEDDER_FIX = "See docs/models.md for its download and its settings."


def check_tool_embedder() -> Findings:
    try:
        yield ok(f"Embedder for outside tools: {tool_embedder().name}.")
    except ModelError as error:
        yield warning(f"No outside tool can be offered. {error}", _EMBEDDER_FIX)


def check_tool_servers(site: Site) -> Findings:
    """A failing one is only a warning, since the tutor answers without it."""
    register_commands(site)
    for server in site.tool_servers.filter(active=True).order_by("name"):
        discover(server)
        if problem := problem_of(server):
            yield warning(f"The tool server “{server}” is failing. {problem.text}", problem.fix)
        elif server.tools.filter(embedder_name="").exists():
            yield warning(
                f"The tools of “{server}” cannot be offered, since their embedding model is not available.",
                _EMBEDDER_FIX,
            )
        elif waiting := server.tools.exclude(approved_digest=F("digest")).count():
            yield warning(
                f"The tool server “{server}” has tools that wait for approval: {waiting}.",
                "Read and approve them in the console, under Tools > Servers.",
            )
        else:
            yield ok(f"The tool server “{server}” answers. Tools: {server.tools.count()}.")
