"""Commands that read one JSON object a line and answer each with another."""

import codecs
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from django.core.management.base import CommandError, OutputWrapper


class BadLine(Exception):
    pass


def answer_lines(field: str, answer: Callable[[str], Mapping[str, object]], out: OutputWrapper) -> None:
    """Answer the text in `field` of each line of standard input. Empty lines are passed over."""
    answer_records(field, lambda record: answer(record[field]), out)


def answer_records(field: str, answer: Callable[[dict[str, Any]], Mapping[str, object]], out: OutputWrapper) -> None:
    """Likewise with the whole object. The message of a `BadLine` from `answer` follows the line's number."""
    for number, line in enumerate(sys.stdin.buffer, start=1):
        if not line.removeprefix(codecs.BOM_UTF8).strip():
            continue
        try:
            # Half of a surrogate pair, as a cut-off emoji leaves, becomes a question mark.
            record = json.loads(json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace"))
        except (ValueError, RecursionError) as error:
            raise CommandError(f"Line {number} is not JSON: {error}") from error
        if not isinstance(record, dict) or not isinstance(record.get(field), str):
            raise CommandError(f'Line {number} needs a "{field}" that holds text.')
        try:
            out.write(json.dumps(answer(record), ensure_ascii=False))
        except BadLine as fault:
            raise CommandError(f"Line {number} {fault}") from fault
        out.flush()
