"""Someone's own assistant: the official client, over HTTP."""

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from courses.tokens import issue_assistant_token

_TLS = httpx2.create_ssl_context()  # slow to make, and each client would make its own


class Assistant:
    def __init__(self, address, enrolment=None, token=None, mode="auto", headers=None):
        self.address, self.mode = address, mode
        self.token = token or issue_assistant_token(enrolment, "Laptop")[1]
        self.headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}

    def do(self, method, *arguments):
        """The result, or the protocol's error."""

        async def session():
            async with (
                httpx2.AsyncClient(headers=self.headers, timeout=60, verify=_TLS, trust_env=False) as http,
                Client(streamable_http_client(self.address, http_client=http), mode=self.mode) as client,
            ):
                try:
                    return await getattr(client, method)(*arguments)
                except MCPError as error:
                    return error

        return anyio.run(session)

    def tools(self):
        return {tool.name: tool for tool in self.do("list_tools").tools}

    def call(self, tool, **arguments):
        result = self.do("call_tool", tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.do("call_tool", tool, arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text

    def read(self, uri):
        return self.do("read_resource", uri).contents[0].text

    def prompt(self, name, **arguments):
        contents = [message.content for message in self.do("get_prompt", name, arguments).messages]
        return [getattr(content, "resource", content).text for content in contents]
