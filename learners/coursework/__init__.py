"""What each student has to hand in, what they did, and how a finished course ended."""

from learners.coursework.keeping import forget_coursework, keep_assessments, keep_results, keep_work

__all__ = ["forget_coursework", "keep_assessments", "keep_results", "keep_work"]
