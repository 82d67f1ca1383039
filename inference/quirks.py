"""What a model accepts, as data; how a request follows it; and how a refusal corrects it."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

import openai
from pydantic import BaseModel

from inference.chat import Prompt
from inference.endpoint import EndpointFailure
from inference.messages import fit, size, with_picture

REASONING_LIMIT = 4096  # output tokens for a model that reasons; some providers refuse more

_OVERFLOW = re.compile(r"context[ _](?:length|size|window)|prompt is too long|maximum model length")
_SYSTEM_ROLE = re.compile(r"system\W{0,3}(?:role|message)|support\W{1,3}system|developer instruction|must alternate")
_JSON_FORMAT = re.compile(r"response_format|json_schema|json_object")


@dataclass(frozen=True)
class Quirks:
    # The older name comes first: servers that lack the newer one may ignore it, while the reverse is refused aloud.
    token_limit: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    temperature: bool = True
    stream_options: bool = True
    system_role: bool = True
    json_format: Literal["json_schema", "json_object", None] = "json_schema"
    schema_in_prompt: bool = False
    size_limits: bool = False  # its grammar keeps to maxLength and maxItems, which a provider may refuse
    reasons: bool = False  # its thinking counts against the token limit
    buffered: bool = False  # its reasoning has only a closing tag


def request_body(prompt: Prompt, schema: type[BaseModel] | None, quirks: Quirks, window: int) -> dict[str, Any]:
    """All but the model's name. Text is streamed; an answer to a schema is of use only when whole."""
    if schema and quirks.schema_in_prompt:
        shape = json.dumps(_strict(schema, quirks.size_limits))
        demand = f"Answer with one JSON object that follows this schema:\n{shape}"
        prompt = replace(prompt, rules=f"{prompt.rules}\n\n{demand}")
    limit = min(prompt.max_tokens, window // 2)
    messages = fit(prompt, window - limit, system_role=quirks.system_role)
    if quirks.reasons:
        limit = max(limit, min(REASONING_LIMIT, window - size(messages)))
    body: dict[str, Any] = {"messages": messages, "stream": schema is None, quirks.token_limit: limit}
    if prompt.jpeg:
        body["messages"] = with_picture(messages, prompt.jpeg)
    if quirks.temperature:
        body["temperature"] = prompt.temperature
    if schema is None:
        if quirks.stream_options:
            body["stream_options"] = {"include_usage": True}
    elif quirks.json_format == "json_schema":
        described = {"name": schema.__name__, "schema": _strict(schema, quirks.size_limits), "strict": True}
        body["response_format"] = {"type": "json_schema", "json_schema": described}
    elif quirks.json_format:
        body["response_format"] = {"type": quirks.json_format}
    return body


def is_overflow(failure: EndpointFailure) -> bool:
    return bool(_OVERFLOW.search(failure.complaint))


def corrected(quirks: Quirks, failure: EndpointFailure, body: dict[str, Any]) -> Quirks:
    """The quirks to try after this refusal of this body; the same ones if it teaches nothing."""
    complaint, invalid = failure.complaint, failure.status in {400, 422}
    if invalid and "max_tokens" in body and "max_tokens" in complaint:
        return replace(quirks, token_limit="max_completion_tokens", reasons=True)  # OpenAI's reasoning models
    if invalid and "temperature" in body and "temperature" in complaint:
        return replace(quirks, temperature=False)
    if invalid and "stream_options" in body and ("stream_options" in complaint or "include_usage" in complaint):
        return replace(quirks, stream_options=False)  # Mistral, older Azure
    if quirks.system_role and _SYSTEM_ROLE.search(complaint):
        return replace(quirks, system_role=False)  # Gemma's and early Mistral templates
    if "response_format" in body and (invalid or _JSON_FORMAT.search(complaint)):  # llama-cpp-python answers 500
        simpler: Literal["json_object", None] = "json_object" if quirks.json_format == "json_schema" else None
        return replace(quirks, json_format=simpler, schema_in_prompt=True)
    return quirks


@cache
def _strict(schema: type[BaseModel], size_limits: bool) -> dict[str, object]:
    """The schema in the closed form that OpenAI's strict mode demands."""
    closed = openai.pydantic_function_tool(schema)["function"]["parameters"]
    return closed if size_limits else dict(json.loads(json.dumps(closed), object_hook=_without_size_limits))


def _without_size_limits(part: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in part.items() if key not in ("maxLength", "maxItems")}
