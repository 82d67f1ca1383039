"""The analytical agent gives feedback on the student's own work."""

from agents.teaching import TeachingAgent

ANALYTICAL = TeachingAgent("analytical")
