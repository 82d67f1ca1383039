"""The learner analytics agent writes the diagnosis. Code sorts the concepts; a model may reword what code says."""

from agents.analyst.diagnosing import diagnose
from agents.analyst.rewording import Rewording, rewording_prompt, with_rewording

__all__ = ["Rewording", "diagnose", "rewording_prompt", "with_rewording"]
