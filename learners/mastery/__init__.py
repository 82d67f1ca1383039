"""What each student has mastered, kept as a replay of their evidence."""

from learners.mastery.engagement import engagement_of
from learners.mastery.reading import Standing, chances, standings
from learners.mastery.recording import (
    Observation,
    evidence_recorded,
    follow_merge,
    record_evidence,
    remap_item,
    withdraw_evidence,
)
from learners.models.mastery import Source

__all__ = [
    "Observation",
    "Source",
    "Standing",
    "chances",
    "engagement_of",
    "evidence_recorded",
    "follow_merge",
    "record_evidence",
    "remap_item",
    "standings",
    "withdraw_evidence",
]
