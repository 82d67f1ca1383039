"""Learning paths: planning one with the agents, and adapting it by code."""

from orchestrator.paths.making import prepare_path

__all__ = ["prepare_path"]
