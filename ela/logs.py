"""Log lines that hold nothing a person wrote.

Any exception's text may quote a student, and so may a library's own message. So a line keeps an exception's type and
stack, and for most libraries only the place in their code that spoke.
"""

import json
import logging
import os
import re
import threading
import traceback
import warnings
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from domain.log_context import current_turn
from inference.errors import ModelError
from moodle_client.errors import MoodleError

logger = logging.getLogger(__name__)

# These keep what varies in a message's arguments, or say only what comes from the set-up.
_QUOTED = re.compile(
    r"(agents|chat|console|courses|domain|ela|inference|knowledge|learners|moodle_client|orchestrator|rl|storage|toolbox"
    r"|celery|kombu|psycopg|uvicorn|django\.request|django\.security\.(DisallowedHost|csrf))(\.|$)"
)
_CELERY_EXCEPTION_TEXTS = ("exc", "traceback")
_NAMED_TURN = re.compile(r"turns?[ /]([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields_of(record))


class PlainLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields_of(record)
        turn = f" (turn {fields['turn']})" if "turn" in fields else ""
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {fields['message']}{turn}"
        return f"{line}\n{fields['stack']}" if "stack" in fields else line


def log_what_python_would_print() -> None:
    """Warnings and a thread's last exception would otherwise reach standard error with their text."""

    def log_warning(message: object, category: type[Warning], filename: str, lineno: int, *_: object) -> None:
        logger.warning("%s at %s:%d", category.__name__, filename, lineno)

    def log_death(death: threading.ExceptHookArgs) -> None:
        logger.error("A thread ended with an error", exc_info=death.exc_value)

    warnings.showwarning = log_warning  # type: ignore[assignment]
    threading.excepthook = log_death


def _fields_of(record: logging.LogRecord) -> dict[str, str]:
    message = _message_of(record)
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": message,
    }
    _, error, stack = record.exc_info or (None, None, None)
    named = _NAMED_TURN.search(message)
    if turn := current_turn.get() or getattr(error, "turn_id", None) or (named and named[1]):
        fields["turn"] = str(turn)
    if error:
        fields["error"] = _describe(error)
        # Celery hands over a copy of the exception, with its stack apart.
        parts = [f"{_describe(error)}\n", *traceback.format_tb(stack)]
        for cause in _causes_of(error):
            parts += [f"Caused by {_describe(cause)}\n", *traceback.format_tb(cause.__traceback__)]
        fields["stack"] = "".join(parts).rstrip()
    return fields


def _message_of(record: logging.LogRecord) -> str:
    if not _QUOTED.match(record.name):
        return f"A message from {record.filename}:{record.lineno} is left out, as it may quote someone"
    template = str(_without_text(record.msg))
    if not record.args:
        return template
    if isinstance(record.args, Mapping):
        named = {name: _without_text(value) for name, value in record.args.items()}
        return template % (named | dict.fromkeys(_CELERY_EXCEPTION_TEXTS, "an exception"))
    return template % tuple(map(_without_text, record.args))


def _without_text(value: object) -> object:
    return _describe(value) if isinstance(value, BaseException) else value


def _describe(error: BaseException) -> str:
    if isinstance(error, ModelError | MoodleError):  # written for the log
        return str(error)
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return f"{type(error).__name__} ({os.strerror(error.errno)})"
    return type(error).__name__


def _causes_of(error: BaseException) -> Iterator[BaseException]:
    seen = {id(error)}
    while (cause := error.__cause__ or error.__context__) and id(cause) not in seen:
        seen.add(id(cause))
        yield cause
        error = cause
