"""One request for a chat completion, read leniently: providers differ in what they leave out."""

import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from typing import Any

import httpx2
import openai
from pydantic import BaseModel, ValidationError

from inference.endpoint import EndpointFailure, filtered, named_failures, refusal, timeout
from inference.errors import MalformedAnswer, ModelError

MAX_BYTES = 16_000_000


class Garbled(MalformedAnswer):
    """The endpoint is at fault, whatever the model wrote."""


class BrokenOff(Garbled):
    def __init__(self) -> None:
        super().__init__("The answer broke off before its end.")


class _Part(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None  # Mistral's reasoning models send a list
    reasoning: Any = None
    reasoning_content: Any = None
    refusal: str | None = None


class _Choice(BaseModel):
    delta: _Message | None = None  # Azure's last chunk has none
    message: _Message | None = None
    finish_reason: str | None = None
    content_filter_results: Any = None


class Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None  # Azure's first chunk has none
    usage: Tokens | None = None
    error: Any = None


class Completion:
    """The attributes describe what has arrived so far."""

    def __init__(self, client: openai.OpenAI, body: dict[str, Any], deadline: float) -> None:
        self._client = client
        self._body = body
        self._deadline = deadline
        self.accepted = False
        self.reasoned = False
        self.finish_reason: str | None = None
        self.tokens = Tokens()
        self.received: list[str] = []

    def pieces(self) -> Generator[str, None, None]:
        with named_failures(), closing(self._send()) as response:
            self.accepted = True
            try:
                if self._body["stream"]:
                    yield from self._read_stream(response)
                else:
                    yield self._read(b"".join(self._bytes(response)))
            except (httpx2.NetworkError, httpx2.RemoteProtocolError):
                if not self.finish_reason:
                    raise BrokenOff from None

    def _send(self) -> httpx2.Response:
        # The client's typed stream hides keep-alive lines from a deadline, and drops its connection at [DONE].
        options: openai.RequestOptions = {"timeout": timeout(self._seconds_left())}
        return self._client.post(
            "/chat/completions", cast_to=httpx2.Response, body=self._body, options=options, stream=True
        )

    def _read_stream(self, response: httpx2.Response) -> Iterator[str]:
        is_stream = False
        lines = self._lines(response)
        for line in lines:
            if not line.startswith(b"data:"):
                continue
            is_stream = True
            data = line.removeprefix(b"data:").strip()
            if data == b"[DONE]":
                self.finish_reason = self.finish_reason or "stop"
                _drain(response, lines)
                return
            if data and (text := self._read(data)):
                yield text
        if not is_stream:
            raise Garbled("The endpoint did not answer with a stream. Check its address.")
        if not self.finish_reason:
            raise BrokenOff

    def _read(self, data: bytes) -> str:
        try:
            chunk = _Chunk.model_validate_json(data)
        except ValidationError:
            raise Garbled("The endpoint's answer is not a chat completion.") from None
        if chunk.error:
            raise refusal(chunk.error, 200)
        self.tokens = chunk.usage or self.tokens
        if not chunk.choices:
            return ""
        choice = chunk.choices[0]
        message = choice.delta or choice.message or _Message()
        self.finish_reason = choice.finish_reason or self.finish_reason
        if self.finish_reason == "content_filter" or message.refusal:
            raise filtered(choice.content_filter_results)
        if self.finish_reason == "error":
            raise BrokenOff
        if reasoning := message.reasoning or message.reasoning_content:
            self.reasoned = True
            self.received.append(str(reasoning))
        content = message.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
        self.received.append(text)
        return text

    def _lines(self, response: httpx2.Response) -> Iterator[bytes]:
        """Split bytes, because `iter_lines` also splits at Unicode separators, which JSON text may hold."""
        rest = b""
        for data in self._bytes(response):
            *lines, rest = (rest + data).split(b"\n")
            yield from lines
        yield rest

    def _bytes(self, response: httpx2.Response) -> Iterator[bytes]:
        size = 0
        for data in response.iter_bytes():
            self._seconds_left()
            size += len(data)
            if size > MAX_BYTES:
                raise MalformedAnswer("The answer does not end.")
            yield data

    def _seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise EndpointFailure("The endpoint did not answer in time.", passing=False)
        return left


def _drain(response: httpx2.Response, lines: Iterator[bytes]) -> None:
    """Only a response read to its end leaves a connection that can be used again."""
    if "content-length" in response.headers or "transfer-encoding" in response.headers:
        with suppress(httpx2.HTTPError, ModelError):
            deque(lines, maxlen=0)
