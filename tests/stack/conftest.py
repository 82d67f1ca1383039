import subprocess
import threading
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest

from bench import servers
from bench.deployment import Deployment
from bench.stub_model import StubModel
from tests.moodle.replay import Replay
from tests.stack.processes import METRICS_TOKEN, ROOT, Proxy, Stack, running
from tests.support import DEMO_COURSES, varied_explanations


@pytest.fixture(scope="package")
def installed_stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    passwords, redis_port, web_port = folder / "passwords", servers.free_port(), servers.free_port()
    passwords.mkdir()
    with ExitStack() as cleanup:
        try:
            proxy = cleanup.enter_context(Proxy(folder, web_port).running())
            redis = servers.find_program("redis-server")
            database = cleanup.enter_context(servers.postgresql())
        except servers.NotInstalled as missing:
            pytest.skip(str(missing))
        with psycopg.connect(database, autocommit=True) as connection:
            connection.execute("CREATE DATABASE ela")
        hosts = [f"127.0.0.1:{port}" for port in (urlsplit(database).port, redis_port)]
        subprocess.run([ROOT / "deploy/make-passwords", passwords, *hosts], check=True)
        command = [redis, passwords / "redis.conf", "--bind", "127.0.0.1", "--port", str(redis_port)]
        cleanup.enter_context(running(command, stdout=subprocess.DEVNULL, cwd=folder))
        model = cleanup.enter_context(StubModel(varied_explanations()).running())
        moodle = cleanup.enter_context(Replay().running())
        settings = {
            **model.environment,
            **moodle.environment,
            "ELA_PRODUCTION": "true",
            "ELA_SETTINGS_DIR": str(passwords),
            "ELA_PUBLIC_URL": proxy.url,
            "ELA_METRICS_TOKEN": METRICS_TOKEN,
            "ELA_LOG_LEVEL": "INFO",
            "ELA_LEASE_SECONDS": "8",
            "ELA_DRAIN_SECONDS": "8",
            "ELA_POLICY_MODE": "heuristic",
        }
        stack = Stack(folder, Deployment(folder / "data", settings), proxy, web_port, model, moodle)
        cleanup.callback(stack.down)
        assert stack.start("migrate").wait() == 0
        stack.deployment.run("course", "add", "ACC101")
        stack.deployment.run("ingest", "ACC101", min((DEMO_COURSES / "ACC101").iterdir()))
        stack.token = stack.deployment.run("token", "ana", "ACC101")
        yield stack


@pytest.fixture
def stack(installed_stack):
    installed_stack.model.script = varied_explanations()
    installed_stack.up()
    return installed_stack


@pytest.fixture
def paused_turn(stack):
    """Starts a turn whose model stops after one paragraph. Gives it, its further events, and a way to go on."""
    pauses = []

    def start():
        pauses.append(go_on := threading.Event())

        def script(request):
            yield "First.\n\nSec"
            go_on.wait(120)
            yield "ond."

        stack.model.script = script
        turn = stack.send("What is cost accounting?")
        events = stack.events(turn)
        assert [next(events)[1], next(events)[1]] == ["started", "paragraph"]
        return turn, events, go_on.set

    yield start
    for pause in pauses:
        pause.set()
