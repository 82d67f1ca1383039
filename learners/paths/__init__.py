"""Learning paths: what there is to study, planning it, and keeping each student's path."""
