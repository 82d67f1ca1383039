from agents.referee.verdict import Referee

__all__ = ["Referee"]
