"""A student's own records in Moodle: courses, deadlines, submissions, grades and progress."""

from learners.records.keeping import forget_records
from learners.records.reader import RecordsReader, has_records

__all__ = ["RecordsReader", "forget_records", "has_records"]
