"""The job that asks a site's MCP servers which tools they have."""

from courses.models import Site
from orchestrator.engine import Flow, Node, Step
from orchestrator.jobs.report import Report
from toolbox.outside.discovery import discover, register_commands


def discover_tools(site: Site, report: Report, step: Step) -> None:
    register_commands(site)
    for server in site.tool_servers.filter(active=True):
        step.stop_if_abandoned()
        discover(server)
        if server.problem:
            report.gap(f"{server}: {server.problem}.")
        report.counts["tools"] += server.tools.count()


TOOLS = Flow(
    name="tools",
    tools={"site": Site, "report": Report},
    nodes={"discover": Node(discover_tools, timeout=900)},
)
