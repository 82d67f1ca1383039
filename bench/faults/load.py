"""Students who keep talking through a fault, and try again as the chat page does."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any
from uuid import uuid4

import requests

PATIENCE_SECONDS = 180
PAUSE_SECONDS = 0.3
ENDINGS = ("done", "failed", "cancelled")
# Between them they earn a charge, a reward, a change in mastery and a call to Moodle.
VISITS = (
    ("What is cost accounting?", "I don't understand", "Quiz me", "I don't know"),
    ("Quiz me", "I don't know", "What is the break-even point?", "Thanks, that helped"),
    ("What is due this week?", "What is a fixed cost?", "Thanks, that helped"),
)


@dataclass
class Message:
    sent_at: float = field(default_factory=time.monotonic)
    ended_at: float = 0
    turn: dict[str, Any] = field(default_factory=dict)
    shown: list[str] = field(default_factory=list)
    last_event: str = "0"


class Load:
    def __init__(self, url: str, tokens: Iterator[str]) -> None:
        self._url, self._tokens = f"{url}/api/v1/turns", tokens
        self._stopping, self._abandoned = threading.Event(), threading.Event()
        self.accepted: list[Message] = []
        self.ended: list[Message] = []
        self.problems: list[str] = []

    @contextmanager
    def running(self, students: int) -> Iterator["Load"]:
        """On leaving, each student sees their last message to its end."""
        with ThreadPoolExecutor(students) as pool:
            studying = [pool.submit(self._study, number) for number in range(students)]
            try:
                yield self
            except BaseException:
                self._abandoned.set()
                raise
            finally:
                self._stopping.set()
        for student in studying:
            student.result()

    def wait_for_replies(self, count: int) -> None:
        """To messages sent from now on."""
        now = time.monotonic()
        wait_until(lambda: sum(message.sent_at > now for message in self.ended) >= count, f"{count} more replies")

    def _study(self, number: int) -> None:
        for visit in islice(cycle(VISITS), number, None):
            conversation = None
            with requests.Session() as session:
                session.trust_env = False
                session.headers["Authorization"] = f"Bearer {next(self._tokens)}"
                for text in visit:
                    if self._stopping.is_set():
                        return
                    conversation = self._say(session, {"message": text, "conversation": conversation})

    def _say(self, session: requests.Session, body: dict[str, str | None]) -> str | None:
        message, key = Message(), {"Idempotency-Key": str(uuid4())}
        while not (message.ended_at or self._abandoned.is_set()):
            if time.monotonic() - message.sent_at > PATIENCE_SECONDS:
                self.problems.append(f"a message never ended: {message.turn.get('id', 'it was not accepted')}")
                break
            with suppress(requests.RequestException):
                if not message.turn:
                    message.turn = self._checked(session.post(self._url, json=body, headers=key, timeout=20)).json()
                    self.accepted.append(message)
                self._follow(session, message)
            if not message.ended_at:
                time.sleep(PAUSE_SECONDS)
        return message.turn.get("conversation")

    def _follow(self, session: requests.Session, message: Message) -> None:
        address, resume = f"{self._url}/{message.turn['id']}/events", {"Last-Event-ID": message.last_event}
        with self._checked(session.get(address, headers=resume, stream=True, timeout=20)) as response:
            event: dict[str, str] = {}
            for line in response.iter_lines(chunk_size=None):
                if self._abandoned.is_set() or time.monotonic() - message.sent_at > PATIENCE_SECONDS:
                    return
                name, _, value = line.decode().partition(": ")
                event[name] = value
                if name == "data":
                    self._apply(message, event)

    def _apply(self, message: Message, event: dict[str, str]) -> None:
        message.last_event = event["id"]
        if event["event"] == "reset":
            message.shown.clear()
        elif event["event"] == "paragraph":
            message.shown.append(json.loads(event["data"])["text"])
        elif event["event"] in ENDINGS:
            message.turn, message.ended_at = json.loads(event["data"]), time.monotonic()
            self.ended.append(message)
            if not message.shown or "\n\n".join(message.shown) != message.turn["reply"]:
                self.problems.append(f"what was shown is not the reply: {message.turn['id']}")

    def _checked(self, response: requests.Response) -> requests.Response:
        if not (response.ok or (response.status_code in (429, 503) and "Retry-After" in response.headers)):
            self.problems.append(f"HTTP {response.status_code} for {response.request.method}")
        response.raise_for_status()
        return response


def wait_until(is_so: Callable[[], object], what: str, every: float = 0.05) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(every)
