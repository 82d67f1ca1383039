"""The pedagogical agent explains theory, briefly and with structure."""

from agents.teaching import TeachingAgent

PEDAGOGICAL = TeachingAgent("pedagogical")
