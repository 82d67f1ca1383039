"""Tools: the built-in ones, those of outside MCP servers, and what each level of trust allows."""
