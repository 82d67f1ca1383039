from learners.models.records import KeptFacts

__all__ = ["KeptFacts"]
