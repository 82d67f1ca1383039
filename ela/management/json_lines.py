"""Commands that read one JSON object a line and answer each with another."""

import json
import sys
from collections.abc import Callable, Mapping

from django.core.management.base import CommandError, OutputWrapper


def answer_lines(field: str, answer: Callable[[str], Mapping[str, object]], out: OutputWrapper) -> None:
    """Answer the text in `field` of each line of standard input. Empty lines are passed over."""
    for number, line in enumerate(sys.stdin.buffer, start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError as error:
            raise CommandError(f"Line {number} is not JSON: {error}") from error
        if not isinstance(record, dict) or not isinstance(record.get(field), str):
            raise CommandError(f'Line {number} needs a "{field}" that holds text.')
        out.write(json.dumps(answer(record[field]), ensure_ascii=False))
        out.flush()
