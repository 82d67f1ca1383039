"""A turn's life: accepted by the web process, run by a worker, watched by the student, and rated."""
