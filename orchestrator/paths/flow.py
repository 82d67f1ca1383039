"""The path flow: from the groundwork to a diagnosis and an explained plan. It touches no database."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from domain.paths import Groundwork
from domain.vocabulary import Language
from orchestrator.engine import Flow, Node, Runner, Switch, Trace
from orchestrator.engine.graph import BaseNode
from orchestrator.paths import nodes
from orchestrator.paths.nodes import LONG_CALL, SHORT_CALL, Charted
from orchestrator.paths.options import STUDENTS_WAIT, Commission, Options

__all__ = ["Charted", "Commission", "Options", "Planned", "path_nodes", "plan_path"]


@dataclass(frozen=True)
class Planned(Charted):
    trace: Trace


def path_nodes(*, then: str | None = None, seconds: float | None = STUDENTS_WAIT) -> dict[str, BaseNode]:
    """They start at `path_budget`, need a `commission` and give `charted`.

    Another flow takes them into its own graph, so that their steps and tokens are its run's.
    """
    short, long = (seconds and seconds * share for share in (SHORT_CALL, LONG_CALL))
    # fmt: off
    return {
        "path_budget": Node(nodes.open_budget, gives="budget", then="diagnose"),
        "diagnose": Node(nodes.diagnose, gives="diagnosis", then="who_plans"),
        "who_plans": Switch(nodes.who_plans, cases={
            "agents": "analyst", "no analytics": "planner", "single call": "single_call", "code": "plan_by_rule"}),
        "analyst": Node(nodes.reword, gives="diagnosis", timeout=short, on_error="planner", then="planner"),
        "planner": Node(nodes.propose, gives="draft", timeout=long, on_error="plan_by_rule", then="reflection"),
        "reflection": Switch(nodes.reflect, cases={
            "sound": "weigh_gain", "off": "weigh_gain", "revise": "reflector", "out of rounds": "repair"}),
        "reflector": Node(
            nodes.write_revisions, gives="revisions", timeout=short, on_error="own_revisions", then="replanner"),
        "own_revisions": Node(nodes.own_revisions, gives="revisions", then="replanner"),
        "replanner": Node(nodes.revise, gives="draft", timeout=short, on_error="repair", then="reflection"),
        "repair": Node(nodes.repair, gives="draft", then="weigh_gain"),
        "weigh_gain": Node(nodes.weigh_gain, gives="draft", then="reasons"),
        "plan_by_rule": Node(nodes.plan_alone, gives="draft", then="reasons"),
        "single_call": Node(nodes.single_call, gives="draft", timeout=long, on_error="no_plan", then="reasons"),
        "no_plan": Node(nodes.no_plan, gives="draft", then="reasons"),
        "reasons": Node(nodes.give_reasons, gives="charted", then=then),
    }
    # fmt: on


@cache
def _flow(seconds: float | None) -> Flow:
    return Flow(name="path", inputs={"commission": Commission}, nodes=path_nodes(seconds=seconds))


def plan_path(
    groundwork: Groundwork,
    language: Language,
    options: Options | None = None,
    heartbeat: Callable[[], None] = lambda: None,
) -> Planned:
    """Runs the flow by itself. Without `options`, the path is planned as for a student who is waiting."""
    options = options or Options.for_students()
    runner = Runner(_flow(options.seconds), heartbeat)
    charted: Charted = runner.run(commission=Commission(groundwork, language, options))["charted"]
    return Planned(charted.diagnosis, charted.plan, charted.rounds, runner.trace)
