"""Learning paths: planning one with the agents, and adapting it by code."""
