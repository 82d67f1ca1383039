"""A prompt as the messages that every chat template accepts: one system message, then strict alternation."""

import re
from base64 import b64encode
from typing import Any, TypedDict

from inference.chat import Prompt, estimate_tokens

TOKENS_PER_MESSAGE = 5  # the template's own
SHORTEST_REQUEST = 100  # tokens left to the request even when the rules fill the room
GAP = "\n[…]\n"

# Servers read these as a change of speaker even inside a message.
_CONTROL_TOKEN = re.compile(r"<[|｜][^\s|｜<>]{1,40}[|｜]>|<(?:start|end)_of_turn>|\[/?(?:INST|SYSTEM_PROMPT)\]")


class Message(TypedDict):
    role: str
    content: str


def fit(prompt: Prompt, room: int, *, system_role: bool = True) -> list[Message]:
    """Fit `room` tokens by dropping the oldest history, then the middle of the request. The rules stay whole."""
    rules = _plain(prompt.rules)
    room -= _cost(rules)
    request = _without_middle(_plain(prompt.request), max(room - TOKENS_PER_MESSAGE, SHORTEST_REQUEST))
    room -= _cost(request)
    messages = [Message(role="user", content=request)]
    for exchange in reversed(prompt.history):
        question, answer = _plain(exchange.question), _plain(exchange.answer)
        if not (question.strip() and answer.strip()):
            continue
        room -= _cost(question) + _cost(answer)
        if room < 0:
            break
        messages[:0] = Message(role="user", content=question), Message(role="assistant", content=answer)
    if system_role:
        return [Message(role="system", content=rules), *messages]
    messages[0]["content"] = f"{rules}\n\n{messages[0]['content']}"
    return messages


def with_picture(messages: list[Message], jpeg: bytes) -> list[Any]:
    *earlier, request = messages
    picture = {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"}}
    return [*earlier, {"role": "user", "content": [{"type": "text", "text": request["content"]}, picture]}]


def size(messages: list[Any]) -> int:
    """Of the text alone: what a picture costs is for the provider to say."""
    contents = (message["content"] for message in messages)
    return sum(_cost(content if isinstance(content, str) else content[0]["text"]) for content in contents)


def _cost(text: str) -> int:
    return estimate_tokens(text) + TOKENS_PER_MESSAGE


def _plain(text: str) -> str:
    encodable = text.encode(errors="replace").decode()
    return _CONTROL_TOKEN.sub(lambda token: f"{token[0][0]} {token[0][1:]}", encodable)


def _without_middle(text: str, room: int) -> str:
    tokens = estimate_tokens(text)
    if tokens <= room:
        return text
    data = text.encode()
    half = len(data) * (room - estimate_tokens(GAP) - 1) // tokens // 2
    return data[:half].decode(errors="ignore") + GAP + data[-half:].decode(errors="ignore")
