"""Checks of the set-up. Each yields findings, and a finding that is not fine names its fix."""
