"""One folder an agent, with its prompts beside it. Agents know no database; their tools are passed in."""
