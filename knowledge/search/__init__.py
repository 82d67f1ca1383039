"""Search in three tiers: words, meaning and the concept graph."""

from knowledge.search.finding import Findings, Hit, search
from knowledge.search.query import Kind, Query, Tier, Tuning

__all__ = ["Findings", "Hit", "Kind", "Query", "Tier", "Tuning", "search"]
