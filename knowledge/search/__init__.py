"""Search in three tiers: words, meaning and the concept graph."""

from knowledge.search.choosing import asks_for_example, is_example
from knowledge.search.finding import Findings, Hit, search
from knowledge.search.query import Kind, Query, Tier, Tuning
from knowledge.search.scope import asks_for_overview

__all__ = [
    "Findings",
    "Hit",
    "Kind",
    "Query",
    "Tier",
    "Tuning",
    "asks_for_example",
    "asks_for_overview",
    "is_example",
    "search",
]
