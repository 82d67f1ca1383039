"""The services of compose.yaml as plain processes on loopback, with its commands and the proxy's own Caddyfile."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests
import yaml

from bench import servers
from tests.support import parse_events

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
LONG_LIVED = ("web", "chat-worker", "indexing-worker", "scheduler")
METRICS_TOKEN = "0123456789abcdef" * 2


def eventually(is_so, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := is_so():
                return found
        time.sleep(0.2)
    raise TimeoutError


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Proxy:
    def __init__(self, folder, upstream_port):
        self.plain_port, port = servers.free_port(), servers.free_port()
        self.url, self.log = f"https://localhost:{port}", folder / "proxy.log"
        self.authority = str(folder / "caddy/pki/authorities/local/root.crt")
        self._environment = {
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "ELA_PROXY_BIND": "127.0.0.1",
            "ELA_HTTP_PORT": str(self.plain_port),
            "ELA_HTTPS_PORT": str(port),
            "ELA_UPSTREAM": f"127.0.0.1:{upstream_port}",
        }

    @contextmanager
    def running(self):
        command = [servers.find_program("caddy"), "run", "--config", ROOT / "deploy/Caddyfile"]
        with self.log.open("w") as log, running(command, env=self._environment, stderr=log):
            eventually(lambda: "certificate obtained successfully" in self.log.read_text(), 30)
            yield self

    def request(self, method, path, **options):
        return requests.request(method, self.url + path, verify=self.authority, timeout=90, **options)


class Stack:
    def __init__(self, folder, deployment, proxy, web_port, model, moodle):
        self.folder, self.deployment, self.proxy, self.model, self.moodle = folder, deployment, proxy, model, moodle
        self.behind_the_proxy, self._web_port = f"http://127.0.0.1:{web_port}", web_port
        self.processes, self.token = {}, ""

    def start(self, service, **settings):
        here = {"ela": str(Path(sys.executable).with_name("ela")), "0.0.0.0": "127.0.0.1", "8000": str(self._web_port)}
        command = [here.get(word, word) for word in SERVICES[service]["command"]]
        environment = self.deployment.environment | {"ELA_HEARTBEAT_FILE": str(self.heartbeat(service))} | settings
        self.heartbeat(service).unlink(missing_ok=True)
        with (self.folder / f"{service}.log").open("a") as log:
            self.processes[service] = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=log)
        return self.processes[service]

    def up(self):
        """Start what is not running, and wait for what the health checks look at."""
        for service in LONG_LIVED:
            if service not in self.processes or self.processes[service].poll() is not None:
                self.start(service)
        eventually(lambda: all(self.heartbeat(service).exists() for service in LONG_LIVED[1:]))
        eventually(lambda: self.readiness().ok)

    def down(self):
        for process in self.processes.values():
            process.kill()
            process.wait()

    def ask_to_stop(self, service):
        os.kill(self.processes[service].pid, signal.SIGTERM)
        return self.processes[service]

    def heartbeat(self, service):
        return self.folder / f"{service}.heartbeat"

    def log_of(self, service):
        return [json.loads(line) for line in (self.folder / f"{service}.log").read_text().splitlines()]

    def readiness(self):
        return requests.get(f"{self.behind_the_proxy}/readyz", timeout=30)

    def metrics(self):
        text = self.proxy.request("GET", "/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
        samples = (line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    def api(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        response = self.proxy.request(method, f"/api/v1{path}", headers=headers, **options)
        response.raise_for_status()
        return response

    def send(self, message, **options):
        return self.api("POST", "/turns", json={"message": message}, **options).json()

    def events(self, turn, after=0):
        """Raises if the stream breaks off instead of ending."""
        with self.api("GET", f"/turns/{turn['id']}/events", {"Last-Event-ID": str(after)}, stream=True) as response:
            yield from parse_events(line.decode() for line in response.iter_lines(chunk_size=None))
