"""Why a server could not be asked for its tools, and what to do about it: for the console and `ela doctor`."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from toolbox.models import ToolServer
from toolbox.outside.failures import Failure


class Problem(NamedTuple):
    text: str
    fix: str


def problem_of(server: ToolServer) -> Problem | None:
    problems: dict[str, Problem] = {
        Failure.TOO_SLOW: Problem(
            _("It did not answer in time."), _("Check that it is running, or give it more seconds in its settings.")
        ),
        Failure.DENIED: Problem(_("It refused access."), _("Enter a valid bearer token in its settings.")),
        Failure.TOO_LARGE: Problem(
            _("Its list of tools is too long, or compressed."),
            _("Have it offer at most 200 tools, in at most 1 MB, without compression."),
        ),
        Failure.NOT_CONFIGURED: Problem(
            _("Its command is not in this process’s configuration."),
            _("Give every web process and worker the same ELA_MCP_SERVERS."),
        ),
        Failure.NO_SANDBOX: Problem(
            _("It must run in a sandbox, and none is available."), _("Run “ela doctor” on the server to see why.")
        ),
    }
    return problems.get(server.problem, _silent(server)) if server.problem else None


def _silent(server: ToolServer) -> Problem:
    if server.is_command:
        return Problem(
            _("Its command did not start, or does not speak MCP."),
            _("Run the command from ELA_MCP_SERVERS by hand, and read its error."),
        )
    return Problem(
        _("It could not be reached, or did not answer as an MCP server."),
        _("Check that it is running, and that the address is its Streamable HTTP endpoint, which often ends in /mcp."),
    )
