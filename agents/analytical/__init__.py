"""The analytical agent gives feedback on the student's own work, or on their progress."""

from agents.teaching import TeachingAgent

ANALYTICAL = TeachingAgent("analytical")
