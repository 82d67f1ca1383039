from learners.models.graded import GradedWork
from learners.models.records import KeptFacts

__all__ = ["GradedWork", "KeptFacts"]
