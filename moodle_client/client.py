"""Calls and downloads with one token."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

import requests
from pydantic import BaseModel, TypeAdapter, ValidationError

from moodle_client import errors

Result = TypeVar("Result")

MAX_REPLY_BYTES = 100 * 1024 * 1024
FIRST_PAUSE_SECONDS = 0.5
_ERROR = re.compile(rb'"(?:errorcode|exception)"')


class Reply(BaseModel, frozen=True):
    """The base of Moodle's replies. Fields that we do not declare are dropped."""


@dataclass(frozen=True)
class MoodleClient:
    url: str  # the site's address, with no final slash
    token: str = field(repr=False)
    timeout: float = 30  # seconds without a byte; a whole reply may take four times as long
    retries: int = 2

    def call(self, function: str, result: type[Result], /, **parameters: object) -> Result:
        form = {**dict(_form_fields(parameters)), "wstoken": self.token, "wsfunction": function}
        content = self._post(f"{self.url}/webservice/rest/server.php", {**form, "moodlewsrestformat": "json"})
        try:
            reply: Result = _adapter(result).validate_json(content)  # type: ignore[arg-type]
        except ValidationError as error:
            fault = error.errors()[0]  # without its input, which may be a student's record
            where = ".".join(map(str, fault["loc"])) or "the reply"
            raise errors.UnexpectedReply(f"{function}: {where}: {fault['msg']}") from None
        return reply

    def download(self, file_url: str, max_bytes: int = MAX_REPLY_BYTES) -> bytes:
        if not file_url.startswith(f"{self.url}/webservice/pluginfile.php"):
            raise errors.ForeignAddress("The file is not on this Moodle.")
        # In the body, the token stays out of access logs and of the exceptions that quote an address.
        return self._post(file_url, {"token": self.token}, max_bytes)

    def _post(self, url: str, form: Mapping[str, str], max_bytes: int = MAX_REPLY_BYTES) -> bytes:
        for retry in range(self.retries):
            with suppress(errors.Unavailable):
                return self._post_once(url, form, max_bytes)
            time.sleep(FIRST_PAUSE_SECONDS * 2**retry)
        return self._post_once(url, form, max_bytes)

    def _post_once(self, url: str, form: Mapping[str, str], max_bytes: int) -> bytes:
        deadline = time.monotonic() + 4 * self.timeout
        content = bytearray()
        try:
            # A redirect could carry the token to another host.
            with requests.post(url, form, timeout=self.timeout, allow_redirects=False, stream=True) as response:
                for chunk in response.iter_content(64 * 1024):
                    content += chunk
                    if len(content) > max_bytes:
                        raise errors.TooLarge(f"Moodle sent more than {max_bytes:,} bytes.")
                    if time.monotonic() > deadline:
                        raise requests.Timeout
        except requests.RequestException as error:
            raise errors.Unavailable(f"Moodle at {self.url} cannot be reached ({type(error).__name__}).") from None
        self._raise_for_failure(response, bytes(content))
        return bytes(content)

    def _raise_for_failure(self, response: requests.Response, content: bytes) -> None:
        status = response.status_code
        # Errors come as JSON, mostly with HTTP 200. A course's own JSON file comes with a Content-Disposition.
        if _ERROR.search(content, 0, 4096) and "Content-Disposition" not in response.headers:
            with suppress(ValueError, KeyError, TypeError):
                body = json.loads(content)
                code = body["errorcode"] if "errorcode" in body else body["exception"]  # PHP's own errors have no code
                message = str(body.get("message") or body["error"])
                raise errors.error_for(code, message.replace(self.token, "…"))
        if status == 403:
            raise errors.WebServicesOff("Web services or the REST protocol are switched off.")
        if status == 429 or status >= 500:
            raise errors.Unavailable(f"Moodle answered HTTP {status}.")
        if status != 200:
            raise errors.UnexpectedReply(f"Moodle answered HTTP {status}. Is {self.url} its exact address?")


@cache
def _adapter(result: Any) -> TypeAdapter[Any]:
    return TypeAdapter(result)


def _form_fields(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """PHP's notation: `options[0][name]`, with booleans as 1 and 0. None is left out."""
    if isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _form_fields(item, f"{name}[{key}]" if name else str(key))
    elif value is not None:
        yield name, str(int(value) if isinstance(value, bool) else value)
