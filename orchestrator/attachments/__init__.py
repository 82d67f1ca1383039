"""Students' files: keeping them, reading them, and choosing the parts that a question needs."""
