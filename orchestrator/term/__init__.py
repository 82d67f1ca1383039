"""The end of a course: its report, erasing its students, and what its next run inherits."""
