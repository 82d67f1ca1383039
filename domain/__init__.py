"""Words and text helpers that every other package shares."""
