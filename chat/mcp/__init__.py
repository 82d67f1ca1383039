"""`/mcp`: the tutor for a person's own assistant. The SDK is slow to import, so only the first request loads it."""

PATHS = ("/mcp", "/mcp/")
