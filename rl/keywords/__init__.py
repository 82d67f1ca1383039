"""The verdict that a student's message passes on the tutor's previous answer."""

from rl.keywords.verdict import keyword_reward

__all__ = ["keyword_reward"]
