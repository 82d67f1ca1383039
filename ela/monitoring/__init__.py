"""How the tutor is doing, read from the database and Redis when someone asks, so that a turn pays nothing for it."""
