"""The technical agent shows how: steps, examples and code."""

from agents.teaching import TeachingAgent

TECHNICAL = TeachingAgent("technical")
