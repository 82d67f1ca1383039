"""Simulated students for the routing policy. They show that the rule learns, not that students learn more."""
