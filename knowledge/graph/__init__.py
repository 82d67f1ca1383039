"""The concept graph: what a course teaches, and how its concepts bear on each other."""

from knowledge.graph.building import GraphSummary, build_graph
from knowledge.graph.editing import (
    EditRefused,
    add_concept,
    hide_concept,
    merge_concept,
    remove_edge,
    rename_concept,
    retype_edge,
    reverse_edge,
    set_edge,
)
from knowledge.graph.exploring import Exploration, explore
from knowledge.graph.improving import improve_graph
from knowledge.graph.reading import VisibleConcept, introduction_of, visible_concepts

__all__ = [
    "EditRefused",
    "Exploration",
    "GraphSummary",
    "VisibleConcept",
    "add_concept",
    "build_graph",
    "explore",
    "hide_concept",
    "improve_graph",
    "introduction_of",
    "merge_concept",
    "remove_edge",
    "rename_concept",
    "retype_edge",
    "reverse_edge",
    "set_edge",
    "visible_concepts",
]
