"""Django's SQLite backend, made fit for a process with many threads."""
