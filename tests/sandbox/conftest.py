import pytest

from toolbox import sandbox
from toolbox.sandbox import confining


@pytest.fixture(autouse=True)
def _needs_a_sandbox():
    if reason := sandbox.why_unavailable():
        pytest.skip(reason)


@pytest.fixture
def no_bubblewrap(monkeypatch, tmp_path):
    """Gives the only folder on the path."""
    monkeypatch.setenv("PATH", str(tmp_path))
    confining._try_out.cache_clear()
    return tmp_path
