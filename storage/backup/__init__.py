"""Backups that SQLite and PostgreSQL can both write and read. Encrypted values pass through unopened."""
