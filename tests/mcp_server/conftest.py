import socket
import threading

import pytest
import uvicorn

from ela.asgi import application
from knowledge.ingest import ingest_file
from orchestrator.turns.running import run_turn
from tests.graded.conftest import homework  # noqa: F401
from tests.mcp_server.assistant import Assistant
from tests.practice.conftest import notes  # noqa: F401
from tests.support import RememberingEmbedder
from toolbox.sandbox import why_unavailable


@pytest.fixture(scope="package")
def address():
    """The product's own application, in this process so that it shares the test's database."""
    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None, access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()


@pytest.fixture(autouse=True)
def _server_with_a_worker(transactional_db, settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["127.0.0.1", "testserver"]
    monkeypatch.setattr("orchestrator.turns.accepting.wake_worker", run_turn)


@pytest.fixture
def assistant(address, student):
    return Assistant(address, student)


@pytest.fixture
def sandbox():
    if reason := why_unavailable():
        pytest.skip(reason)


@pytest.fixture
def add_file(tmp_path):
    def add(course, name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        ingest_file(course, tmp_path / name, RememberingEmbedder(), **options)
        return course.documents.get(name=name)

    return add
