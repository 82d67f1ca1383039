"""The Receiver: what a student wants, about what, and in what state of mind. It runs locally."""

from agents.receiver.context import carries_on, narrower_queries
from agents.receiver.intent import prepare
from agents.receiver.message import read_message
from agents.receiver.reading import Earlier, Mood, Reading
from agents.receiver.second_opinion import ask_intent, ask_strategy

__all__ = [
    "Earlier",
    "Mood",
    "Reading",
    "ask_intent",
    "ask_strategy",
    "carries_on",
    "narrower_queries",
    "prepare",
    "read_message",
]
