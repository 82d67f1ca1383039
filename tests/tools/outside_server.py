"""An outside MCP server. As a program it serves on stdio, or on the port that it is given."""

import sys

import anyio
from mcp.server import MCPServer
from mcp.types import ResourceLink, TextContent

ARTICLE = "Kaizen costing lowers the cost of a product by many small improvements while it is being made."
PAGE = "https://encyclopedia.example/kaizen"
DESCRIPTION = "Look up a costing method or another accounting term, such as kaizen costing, in an encyclopedia."


class Library(MCPServer):
    """A test changes what it says and how long it takes, and reads what it was asked."""

    def __init__(self):
        super().__init__("library", log_level="CRITICAL")
        self.article, self.seconds, self.asked = ARTICLE, 0, []
        self.add_tool(self.look_up, description=DESCRIPTION)

    async def look_up(self, term: str):
        self.asked.append({"term": term})
        await anyio.sleep(self.seconds)
        return [TextContent(text=self.article), ResourceLink(name="Kaizen costing", uri=PAGE)]

    def describe_as(self, description):
        self.remove_tool("look_up")
        self.add_tool(self.look_up, description=description)


if __name__ == "__main__":
    if sys.argv[1:]:
        Library().run("streamable-http", port=int(sys.argv[1]))
    else:
        Library().run()
