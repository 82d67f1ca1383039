"""What the tutor knows about each student."""
