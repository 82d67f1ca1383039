"""The MCP client: discovering, offering and calling the tools of registered servers."""
