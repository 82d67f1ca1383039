"""The tools that come with the tutor."""
