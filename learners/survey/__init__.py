"""A short, anonymous survey of how students find the tutor."""
