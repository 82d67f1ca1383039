"""A student's own records in Moodle: courses, deadlines, submissions, grades and progress."""

from learners.records.keeping import forget_records

__all__ = ["forget_records"]
