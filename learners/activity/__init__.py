"""What a student opened and completed, and how long they usually stay."""

from learners.activity.habits import Habits, habits_of, target_of, usual_minutes
from learners.activity.recording import activity_recorded, forget_activity, match_completion, record_events, record_view
from learners.activity.timing import Event, Target

__all__ = [
    "Event",
    "Habits",
    "Target",
    "activity_recorded",
    "forget_activity",
    "habits_of",
    "match_completion",
    "record_events",
    "record_view",
    "target_of",
    "usual_minutes",
]
