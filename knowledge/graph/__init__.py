"""The concept graph: what a course teaches, and how its concepts bear on each other."""

from knowledge.graph.building import GraphSummary, build_graph
from knowledge.graph.exploring import Exploration, explore
from knowledge.graph.improving import improve_graph

__all__ = ["Exploration", "GraphSummary", "build_graph", "explore", "improve_graph"]
