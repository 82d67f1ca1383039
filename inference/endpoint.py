"""An OpenAI-compatible endpoint: how to reach it, and what its failures mean."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
import openai
from pydantic import AnyHttpUrl, SecretStr

from inference.errors import ContentFiltered, ModelUnavailable

OPENAI_URL = "https://api.openai.com/v1"
CONNECT_SECONDS = 5
TIMEOUT = 60

# Proxies pass Azure's verdict on nested or quoted inside a message, so it is looked for in the text.
_FILTERED = re.compile(r"content_filter|content_?policy_?violation|responsibleaipolicyviolation")
_SELF_HARM = re.compile(r"self_harm\W{1,9}(?:severity\W{1,9}\w{1,9}\W{1,9})?filtered\W{1,9}true")
_ADVICE = {
    401: " Check the API key.",
    403: " Check the API key.",
    404: " Check the endpoint's address and the model's name.",
    429: " A rate limit or quota was reached.",
}


class EndpointFailure(ModelUnavailable):
    """`complaint` is what the provider said. It may quote the prompt or the key, so it is read but never shown."""

    def __init__(self, message: str, *, passing: bool, complaint: str = "", status: int = 0, wait: float = 0) -> None:
        super().__init__(message)
        self.passing = passing
        self.complaint = complaint
        self.status = status
        self.wait = wait


def connect(url: AnyHttpUrl | str | None, key: SecretStr | None, *, use_proxy: bool = True) -> openai.OpenAI:
    return openai.OpenAI(
        base_url=str(url or OPENAI_URL),
        api_key=key.get_secret_value() if key else "unset",  # the client insists on one, though many servers do not
        max_retries=0,
        http_client=openai.DefaultHttpxClient(trust_env=use_proxy),
    )


def timeout(seconds: float) -> httpx2.Timeout:
    return httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS))


@contextmanager
def named_failures() -> Iterator[None]:
    """Turn the client's exceptions into ours, dropping their text."""
    try:
        yield
    except openai.APIStatusError as error:
        wait = error.response.headers.get("retry-after", "")
        raise refusal(error.body, error.status_code, int(wait) if wait.isdecimal() else 0) from None
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise EndpointFailure("The endpoint did not answer in time.", passing=True) from None
    except (openai.OpenAIError, httpx2.HTTPError):
        raise EndpointFailure("The connection to the endpoint failed.", passing=True) from None


def refusal(body: object, status: int, wait: float = 0) -> ContentFiltered | EndpointFailure:
    """The meaning of an error body, which may also arrive with status 200, inside a stream."""
    complaint = json.dumps(body).lower()
    if _FILTERED.search(complaint):
        return filtered(body)
    passing = (status in {200, 408, 409, 429} or status >= 500) and "insufficient_quota" not in complaint
    what = "reported an error" if status == 200 else f"answered HTTP {status}"
    message = f"The endpoint {what}.{_ADVICE.get(status, '')}"
    return EndpointFailure(message, passing=passing, complaint=complaint, status=status, wait=wait)


def filtered(verdict: object) -> ContentFiltered:
    return ContentFiltered(self_harm=bool(_SELF_HARM.search(json.dumps(verdict).lower())))
