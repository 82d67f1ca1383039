"""Database building blocks: the encrypted field, leased work and connection handling."""
