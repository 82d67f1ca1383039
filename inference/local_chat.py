"""Keeps the local model's process running, and offers the model once it is up."""

import atexit
import secrets
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from pydantic import SecretStr

from inference.attempts import Limits
from inference.chat import ChatModel
from inference.config import ChatConfig
from inference.endpoint import connect
from inference.errors import ModelUnavailable
from inference.gateway import Gateway
from inference.local_models import DEFAULT, local_model
from inference.local_server import SLOTS, Order, Report
from inference.status import ChatStatus, ProgressLines

WINDOW = 2048
PROMPT_BUDGET = 900  # on a CPU, reading the prompt is most of the wait
TIMEOUT = 300
LONGEST_REPEAT = 160
FIRST_PAUSE, LONGEST_PAUSE = 5, 3600


class LocalChat:
    def __init__(self, config: ChatConfig) -> None:
        self._config = config
        self._model = local_model(config.chat_model or DEFAULT, config.model_dir)
        self._order = Order(
            reference=(config.chat_model or DEFAULT) if self._model.recipe else str(self._model.path),
            model_dir=config.model_dir,
            window=config.context_window or WINDOW,
            key=secrets.token_urlsafe(),
        )
        self._print = ProgressLines(self._model.name)
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        self._status: ChatStatus | None = None
        self._gateway: ChatModel | None = None

    def model(self, agent: str) -> ChatModel:
        if gateway := self._gateway:
            return gateway
        self.start()
        raise ModelUnavailable(f"{self._model.name} is not ready: {self.status().detail}")

    def status(self) -> ChatStatus:
        # A web process leaves the model to its workers, and sees only whether they have fetched it.
        return self._status or ChatStatus("ready" if self._model.path.exists() else "fetching", self._model.name)

    def start(self) -> None:
        with self._lock:
            if self._status:
                return
            self._status = ChatStatus("loading", self._model.name, detail="Starting.")
        atexit.register(self.stop)
        threading.Thread(target=self._supervise, name="local-model", daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
        if self._process:
            self._process.kill()
            self._process.wait()

    def _supervise(self) -> None:
        pause = FIRST_PAUSE
        while True:
            if self._run():
                pause = FIRST_PAUSE
            if self._stopped.wait(pause):
                return
            pause = min(pause * 4, LONGEST_PAUSE)

    def _run(self) -> bool:
        """Run the process until it ends, and say whether it ever served."""
        with self._lock:
            if self._stopped.is_set():
                return False
            self._process = process = subprocess.Popen(
                [sys.executable, "-m", "inference.local_server"],
                cwd=Path(__file__).parent.parent,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the host, which may still want to finish its turns
            )
        with suppress(BrokenPipeError), process:
            assert process.stdin
            assert process.stdout
            process.stdin.write(self._order.model_dump_json().encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                self._take(Report.model_validate_json(line))
        served, self._gateway = self._gateway is not None, None
        if self.status().state != "failed" and not self._stopped.is_set():
            self._take(Report(state="failed", detail=f"The model's process ended with code {process.returncode}."))
        return served

    def _take(self, report: Report) -> None:
        if report.state == "ready":
            self._gateway = self._connect(report.url)
        self._status = ChatStatus(report.state, self._model.name, report.done_bytes, report.total_bytes, report.detail)
        self._print(report.detail, report.done_bytes, report.total_bytes)

    def _connect(self, url: str) -> ChatModel:

        limits = Limits(
            window=self._order.window,
            prompt_budget=min(PROMPT_BUDGET, self._order.window // 2),
            timeout=self._config.model_timeout or TIMEOUT,
            size_limits=True,
            retries=self._config.model_retries,
            at_once=SLOTS,
            longest_repeat=LONGEST_REPEAT,
        )
        client = connect(url, SecretStr(self._order.key), use_proxy=False)
        return Gateway(client, self._model.name, limits, buffered=self._config.is_buffered(self._model.name))
