"""Breaking parts of a running tutor while students use it. See docs/faults.md."""
