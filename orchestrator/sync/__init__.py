"""Keeping courses, people and material in step with Moodle."""
