"""A typed client for Moodle's web services. Free of Django."""
