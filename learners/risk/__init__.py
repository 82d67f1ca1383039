"""The chance that a student fails or leaves a course, and the alerts that teachers get."""
