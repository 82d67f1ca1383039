"""Reading a table of answers, with its rows in any order."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from domain.text import fold
from knowledge.sections import Refused
from learners.tables import WHOLE_NUMBER, Cells, blaming, identifier, read_rows
from learners.tracing.answers import Answer

_COLUMNS = {
    "learner": "learnerid student studentid user userid",
    "order": "orderid",
    "skill": "skillid skillname concept conceptid",
    "correct": "iscorrect",
    "item": "itemid problem problemid question questionid",
}
_OPTIONAL = ("item",)
_MARKS = dict.fromkeys(["1", "true", "yes", "verdadero", "si"], 1.0) | dict.fromkeys(["0", "false", "no", "falso"], 0.0)


class Row(NamedTuple):
    learner: str
    order: int
    line: int
    answer: Answer


def read_table(path: Path) -> list[Row]:
    """In the file's order."""
    with blaming(path):
        rows = [_row(line, cells) for line, cells in read_rows(path, _COLUMNS, _OPTIONAL)]
        if not rows:
            raise Refused("has no answers")
        lines: dict[tuple[str, int], int] = {}
        for row in rows:
            if (first := lines.setdefault((row.learner, row.order), row.line)) != row.line:
                raise Refused(f"gives one learner the order {row.order} twice, on lines {first} and {row.line}")
    return rows


def by_learner(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Each learner's rows, oldest first."""
    found = defaultdict(list)
    for row in sorted(rows):
        found[row.learner].append(row)
    return dict(found)


def _row(line: int, cells: Cells) -> Row:
    values = {column: identifier(cell) for column, cell in cells.items()}
    for name, value in values.items():
        if not value and name not in _OPTIONAL:
            raise Refused(f"has no {name!r} on line {line}")
    if not WHOLE_NUMBER.fullmatch(values["order"]):
        raise Refused(f"has {values['order'][:40]!r} under 'order' on line {line}; write a whole number")
    if (score := _MARKS.get(fold(values["correct"]))) is None:
        raise Refused(f"has {values['correct'][:40]!r} under 'correct' on line {line}; write 0 or 1")
    answer = Answer((fold(values["skill"]),), fold(values["item"]), score)
    return Row(values["learner"], int(values["order"]), line, answer)
