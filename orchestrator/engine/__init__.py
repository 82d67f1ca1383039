"""A small flow engine: `graph` declares a flow, `runner` runs it, `trace` is what a run leaves behind."""

from orchestrator.engine.graph import Flow, InvalidFlow, Node, Parallel, Switch
from orchestrator.engine.runner import Runner
from orchestrator.engine.trace import NodeTimeout, Step, Trace

__all__ = ["Flow", "InvalidFlow", "Node", "NodeTimeout", "Parallel", "Runner", "Step", "Switch", "Trace"]
