"""The tutor's flow. `flow` draws the graph; the other modules hold its nodes, grouped by stage."""
