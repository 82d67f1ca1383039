import pytest

from bench.stub_model import StubModel
from inference.models import stop_chat_model
from tests.support import varied_explanations


@pytest.fixture
def fallback(model, monkeypatch):
    with StubModel(varied_explanations()).running() as stub:
        monkeypatch.setenv("ELA_FALLBACK_BASE_URL", f"http://localhost:{stub.server_port}/v1")
        monkeypatch.setenv("ELA_FALLBACK_MODEL", "second")
        stop_chat_model()
        yield stub
