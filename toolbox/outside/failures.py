from enum import StrEnum


class Failure(StrEnum):
    """Why a server or a call gave nothing. Never the server's own words, since staff read it in runs."""

    UNREACHABLE = "unreachable"
    TOO_SLOW = "too slow"
    TOO_LARGE = "too large"
    DENIED = "access denied"
    RESTING = "resting"  # it failed a moment ago
    NOT_CONFIGURED = "not configured"
    NO_SANDBOX = "no sandbox"
    BAD_ARGUMENTS = "bad arguments"
    CHANGED = "changed"  # since it was approved
    NO_CONSENT = "no consent"
    TOOL_ERROR = "tool error"
    EMPTY = "empty"


class ToolFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.value)
        self.failure = failure
