"""Students who talk to a server. The client is a bare one, since it shares the cores with what it measures."""

import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from bench.rig import Conversation

WAIT_SECONDS = 120


@dataclass(frozen=True)
class Timing:
    seconds: float
    degraded: bool


class Student(HTTPConnection):
    def __init__(self, url: str, token: str) -> None:
        super().__init__(urlsplit(url).netloc, timeout=2 * WAIT_SECONDS)
        self.signed = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def say(self, message: str, conversation: str | None = None, *, wait: bool = True) -> dict[str, Any]:
        body = json.dumps({"message": message, "conversation": conversation}).encode()
        self.request("POST", "/api/v1/turns", body, self.signed | ({"Prefer": f"wait={WAIT_SECONDS}"} if wait else {}))
        turn: dict[str, Any] = json.load(self.getresponse())
        return turn

    def follow(self, turn: dict[str, Any]) -> Iterator[str]:
        """The kind of each event, as it arrives."""
        self.request("GET", f"/api/v1/turns/{turn['id']}/events", headers=self.signed | {"Prefer": "progress"})
        for line in self.getresponse():
            if line.startswith(b"event: "):
                yield line.removeprefix(b"event: ").decode().strip()


def talk(url: str, token: str, conversations: Sequence[Conversation]) -> list[Timing]:
    timings = []
    with closing(Student(url, token)) as student:
        for messages in conversations:
            conversation = None
            for message in messages:
                started = time.perf_counter()
                turn = student.say(message, conversation)
                if turn["status"] != "done":
                    raise RuntimeError(f"A turn did not finish: {turn}")
                timings.append(Timing(time.perf_counter() - started, turn["degraded"]))
                conversation = turn["conversation"]
    return timings


def talk_together(url: str, tokens: Sequence[str], conversations: Sequence[Conversation]) -> list[Timing]:
    """The conversations are dealt out among the students."""
    hands = [conversations[place :: len(tokens)] for place in range(len(tokens))]
    with ThreadPoolExecutor(len(tokens)) as clients:
        return [timing for each in clients.map(talk, [url] * len(tokens), tokens, hands) for timing in each]
