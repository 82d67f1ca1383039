"""What the agents that write an answer share: the lesson they are given and how it becomes a prompt."""

from agents.teaching.agent import TeachingAgent
from agents.teaching.lesson import Dispute, Lesson, Source, material_of

__all__ = ["Dispute", "Lesson", "Source", "TeachingAgent", "material_of"]
