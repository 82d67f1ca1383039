"""Slow work on a course or a site: kept in the database, and done by a worker under a lease."""
