"""The meta-agent: rewards, the Q-table, and the rule that picks a strategy."""
