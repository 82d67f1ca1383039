"""A session with one server, bounded in time and size. Importing the SDK is slow, so import this late."""

import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from typing import TypeVar

import anyio
import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Tool as Listing

from toolbox import sandbox
from toolbox.models import ToolServer
from toolbox.outside.commands import configured_commands
from toolbox.outside.failures import Failure, ToolFailed
from toolbox.trust import Trust

MOST_BYTES = 1_000_000  # of one answer
MOST_TOOLS = 200
_MOST_PAGES = 20

Result = TypeVar("Result")

_ssl_context = cache(httpx2.create_ssl_context)


def in_session(server: ToolServer, work: Callable[[Client], Awaitable[Result]]) -> Future[Result]:
    """Its only error is `ToolFailed`. It has an outcome by the server's timeout, even while closing still drags on."""
    outcome: Future[Result] = Future()
    threading.Thread(target=anyio.run, args=(_work_in_session, server, work, outcome), daemon=True).start()
    return outcome


async def listings_of(client: Client) -> list[Listing]:
    listings, cursor = [], None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        listings += page.tools
        if len(listings) > MOST_TOOLS:
            break
        if (cursor := page.next_cursor) is None:
            return listings
    raise ToolFailed(Failure.TOO_LARGE)


async def _work_in_session(
    server: ToolServer, work: Callable[[Client], Awaitable[Result]], outcome: Future[Result]
) -> None:
    def fail(failure: Failure) -> None:
        if not outcome.done():
            outcome.set_exception(ToolFailed(failure))
        tasks.cancel_scope.cancel()

    async def time_out() -> None:
        await anyio.sleep(server.timeout_seconds)
        fail(Failure.TOO_SLOW)

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(time_out)
        try:
            async with AsyncExitStack() as stack:
                client = await _connect(server, stack, fail)
                try:
                    outcome.set_result(await work(client))
                except ToolFailed as refusal:  # here, before the SDK's task groups wrap it
                    fail(refusal.failure)
        except ToolFailed as refusal:
            fail(refusal.failure)
        except Exception:  # whatever a stranger's server makes the SDK raise
            fail(Failure.UNREACHABLE)
        tasks.cancel_scope.cancel()


async def _connect(server: ToolServer, stack: AsyncExitStack, fail: Callable[[Failure], None]) -> Client:
    if server.is_command:
        silence = stack.enter_context(Path(os.devnull).open("w"))  # noqa: SIM115  # its log may quote a student
        transport = stdio_client(_parameters(server), silence)
    else:
        http = await stack.enter_async_context(_http_client(server, fail))
        transport = streamable_http_client(server.address, http_client=http)
    return await stack.enter_async_context(Client(transport, validate_tool_results=False))


def _parameters(server: ToolServer) -> StdioServerParameters:
    command = configured_commands().get(server.name)
    if command is None or command.trust != server.trust:
        raise ToolFailed(Failure.NOT_CONFIGURED)
    if command.trust is not Trust.COMPUTATION:
        return StdioServerParameters(command=command.command, args=command.args, env=command.env)
    try:
        program, *arguments = sandbox.confined([command.command, *command.args], command.readable, command.env)
    except sandbox.NoSandbox as error:
        raise ToolFailed(Failure.NO_SANDBOX) from error
    return StdioServerParameters(command=program, args=arguments)


def _http_client(server: ToolServer, fail: Callable[[Failure], None]) -> httpx2.AsyncClient:
    if server.trust == Trust.COMPUTATION:  # nothing confines what runs elsewhere
        raise ToolFailed(Failure.NO_SANDBOX)

    async def guard(response: httpx2.Response) -> None:
        if response.status_code in (httpx2.codes.UNAUTHORIZED, httpx2.codes.FORBIDDEN):
            fail(Failure.DENIED)
        elif response.headers.get("content-encoding", "identity") != "identity":  # it could unpack to any size
            fail(Failure.TOO_LARGE)
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream, fail)

    headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {server.token}"} if server.token else {})
    return httpx2.AsyncClient(headers=headers, timeout=None, verify=_ssl_context(), event_hooks={"response": [guard]})


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, fail: Callable[[Failure], None]) -> None:
        self._stream, self._fail = stream, fail

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > MOST_BYTES:
                self._fail(Failure.TOO_LARGE)
            await anyio.lowlevel.checkpoint()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
