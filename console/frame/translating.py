"""Stored English in the reader's language. What is not known, such as Moodle's own words, stays as it is."""

import re

from django.utils.translation import gettext

from console.frame.stored_texts import CAUSES, SENTENCES

_LONGEST = 1000  # characters; a line may hold names from a file, which must not make matching slow


def _pattern(template: str) -> str:
    pieces = re.split(r"%\((\w+)\)s", template)
    return "".join(f"(?P<{piece}>.+?)" if place % 2 else re.escape(piece) for place, piece in enumerate(pieces))


_WHOLE = [(re.compile(_pattern(template)), template) for template in (*CAUSES, *SENTENCES)]
_AFTER_A_NAME = [(re.compile(rf"(?P<name>.+?) {_pattern(cause)}(?P<stop>\.?)"), cause) for cause in CAUSES]


def translated(text: str) -> str:
    return "\n".join(line if len(line) > _LONGEST else _line(line) for line in text.splitlines())


def _line(line: str) -> str:
    if not line.endswith(".") and any(pattern.fullmatch(f"{line}.") for pattern, text in _WHOLE if text.endswith(".")):
        return _line(f"{line}.").removesuffix(".")  # a sentence that ends a cause is stored without its full stop
    for pattern, template in (*_WHOLE, *_AFTER_A_NAME):
        if match := pattern.fullmatch(line):
            parts = {name: _line(part) if name == "cause" else part for name, part in match.groupdict().items()}
            said = gettext(template) % parts
            return f"{parts['name']} {said}{parts['stop']}" if "name" in parts else said
    return line
