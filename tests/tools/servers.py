"""Starting outside MCP servers on loopback, and registering them as an operator and a teacher would."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from toolbox.models import ToolServer
from toolbox.outside.discovery import approve, discover


@contextmanager
def serving(mcp_server, around=lambda app: app):
    """Yields its address."""
    app = around(mcp_server.streamable_http_app(stateless_http=True))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="critical", timeout_graceful_shutdown=0))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        finally:
            server.should_exit = True
            thread.join()


def register(course, address, name="Encyclopedia", **details):
    server = ToolServer.objects.create(
        site=course.site, name=name, address=address, **{"timeout_seconds": 30} | details
    )
    return switch_on(server, course)


def switch_on(server, course):
    server.courses.add(course)
    discover(server)
    for tool in server.tools.all():
        approve(tool, tool.digest)
    return server
