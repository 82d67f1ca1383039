"""Reading a folder in the format of the Open University Learning Analytics Dataset."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from domain.text import fold
from knowledge.sections import Refused
from learners.risk.history import History, Work
from learners.tables import Cells, TableError, blaming, identifier, read_rows

_CODES = {"code_module": "module", "code_presentation": "presentation"}
_STUDENT, _ASSESSMENT = {"id_student": "studentid"}, {"id_assessment": "assessmentid"}
_COURSES = _CODES | {"module_presentation_length": "length"}
_ASSESSMENTS = _CODES | _ASSESSMENT | {"date": "", "weight": ""}
_OUTCOMES = {"final_result": "", "date_unregistration": ""}
_SUBMISSIONS = _ASSESSMENT | _STUDENT | {"date_submitted": "", "is_banked": "", "score": ""}

_TABLES = ("courses", "students", "assessments", "student_assessments")
FILES = [f"{name}.csv{ending}" for name in _TABLES for ending in ("", ".gz")]
_FAILED_OR_LEFT = {"fail": True, "withdrawn": True, "pass": False, "distinction": False}
_BANKED = dict.fromkeys(["1", "true", "yes"], True) | dict.fromkeys(["0", "false", "no", ""], False)
_BLANKS = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})(?:e[-+]?\d{1,2})?")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d{1,20})?[eE]\+?\d\d")

Code = tuple[str, str]  # of the module and of the presentation


class Registration(NamedTuple):
    module: str
    presentation: str
    student: str
    line: int
    result: str  # as written; empty if it is not known
    left_on: float | None

    @property
    def failed_or_left(self) -> bool | None:
        return _FAILED_OR_LEFT.get(fold(self.result).rstrip("."))


@dataclass
class Presentation:
    """One run of one module."""

    length: float
    registrations: dict[str, Registration] = field(default_factory=dict)
    assessments: dict[str, Work] = field(default_factory=dict)
    submissions: dict[str, dict[str, Work]] = field(default_factory=lambda: defaultdict(dict))

    def history_of(self, student: str, day: float) -> History:
        """Work due after the day is left out even if it was handed in early, as its row is dated after the day."""
        work = self.assessments | self.submissions.get(student, {})
        return History([piece for _, piece in sorted(work.items()) if piece.due is None or piece.due <= day])


def read_folder(folder: Path, until: float, warn: Callable[[str], None] = lambda line: None) -> list[Presentation]:
    """Submissions after the day `until` are not read."""
    presentations: dict[Code, Presentation] = {}
    with blaming(path := _find(folder, "courses")):
        for line, cells in read_rows(path, _COURSES):
            length = _number(line, cells, "module_presentation_length", least=1)
            if length is None:
                raise Refused(f"has no 'module_presentation_length' on line {line}")
            if presentations.setdefault(_code(line, cells), Presentation(length)).length != length:
                raise Refused(f"gives {' '.join(_code(line, cells))} a second length on line {line}")
    with blaming(path := _find(folder, "students")):
        _read_students(path, presentations)
    with blaming(path := _find(folder, "assessments")):
        owners = _read_assessments(path, presentations)
    with blaming(path := _find(folder, "student_assessments")):
        if strays := _read_submissions(path, owners, until):
            warn(f"{path}: rows of no known enrolment or assessment: {len(strays):,}, from line {strays[0]}. Left out.")
    return [presentation for _, presentation in sorted(presentations.items()) if presentation.registrations]


def _find(folder: Path, name: str) -> Path:
    try:
        found = sorted(path for path in folder.iterdir() if path.name.lower() in (f"{name}.csv", f"{name}.csv.gz"))
    except OSError as error:
        raise TableError(f"{folder} cannot be read as a folder: {error.strerror}.") from None
    if not found:
        raise TableError(f"{folder} has neither {name}.csv nor {name}.csv.gz.")
    if len(found) > 1:
        raise TableError(f"{folder} has both {found[0].name} and {found[1].name}; keep one.")
    return found[0]


def _read_students(path: Path, presentations: dict[Code, Presentation]) -> None:
    for line, cells in read_rows(path, _CODES | _STUDENT | _OUTCOMES, optional=_OUTCOMES):
        code, student = _code(line, cells), _id(line, cells, "id_student")
        if code not in presentations:
            raise Refused(f"has {' '.join(code)} on line {line}, which the table of courses lacks")
        result = "" if cells["final_result"].lower() in _BLANKS else cells["final_result"]
        left_on = _number(line, cells, "date_unregistration")
        row = Registration(cells["code_module"], cells["code_presentation"], student, line, result, left_on)
        first = presentations[code].registrations.setdefault(student, row)
        if (first.failed_or_left, first.left_on) != (row.failed_or_left, row.left_on):
            raise Refused(f"gives one enrolment two outcomes, on lines {first.line} and {line}")
    if not any(presentation.registrations for presentation in presentations.values()):
        raise Refused("has no students")


def _read_assessments(path: Path, presentations: dict[Code, Presentation]) -> dict[str, Presentation]:
    owners: dict[str, Presentation] = {}
    for line, cells in read_rows(path, _ASSESSMENTS):
        key, presentation = _id(line, cells, "id_assessment"), presentations.get(_code(line, cells))
        if presentation is not None:
            piece = Work(key, key, _number(line, cells, "weight", least=0), _number(line, cells, "date"))
            is_elsewhere = owners.setdefault(key, presentation) is not presentation
            if is_elsewhere or presentation.assessments.setdefault(key, piece) != piece:
                raise Refused(f"describes assessment {key} again, differently, on line {line}")
    return owners


def _read_submissions(path: Path, owners: dict[str, Presentation], until: float) -> list[int]:
    """Returns the lines of other students and courses. They are no error, so that folders may share this file."""
    strays = []
    for line, cells in read_rows(path, _SUBMISSIONS, optional=["is_banked"]):
        handed_in = _number(line, cells, "date_submitted")
        if handed_in is None or handed_in > until:
            continue
        key, student = _id(line, cells, "id_assessment"), _id(line, cells, "id_student")
        if key not in owners or student not in owners[key].registrations:
            strays.append(line)
            continue
        if (is_banked := _BANKED.get(identifier(cells["is_banked"].lower()))) is None:
            raise Refused(f"has {cells['is_banked'][:40]!r} under 'is_banked' on line {line}; write 0 or 1")
        score = _number(line, cells, "score", least=0, most=100)
        piece = owners[key].assessments[key]
        piece = piece._replace(handed_in=handed_in, score=score and score / 100, is_timed=not is_banked)
        if owners[key].submissions[student].setdefault(key, piece) != piece:
            raise Refused(f"has student {student} hand in assessment {key} again on line {line}; keep one row")
    return strays


def _code(line: int, cells: Cells) -> Code:
    return _id(line, cells, "code_module").upper(), _id(line, cells, "code_presentation").upper()


def _id(line: int, cells: Cells, column: str) -> str:
    if cells[column].lower() in _BLANKS:
        raise Refused(f"has no {column!r} on line {line}")
    if _ROUNDED_ID.fullmatch(cells[column]):
        raise Refused(f"has {cells[column]} under {column!r} on line {line}, which may be rounded; save all its digits")
    if not cells[column][0].isalnum():  # it is written out again, where a spreadsheet would take it for a formula
        raise Refused(f"has {cells[column][:40]!r} under {column!r} on line {line}; start it with a letter or digit")
    return identifier(cells[column])


def _number(line: int, cells: Cells, column: str, least: float = -1e9, most: float = 1e9) -> float | None:
    """No column reaches the thousands, so a comma is a decimal one."""
    text = cells[column].lower().replace(",", ".").replace("−", "-").removesuffix("%").strip()
    if text in _BLANKS:
        return None
    if not _NUMBER.fullmatch(text):
        wanted = "a number of days from the start" if column.startswith("date") else "a number"
        raise Refused(f"has {cells[column][:40]!r} under {column!r} on line {line}; write {wanted}")
    if not least <= (number := float(text)) <= most:
        limit = f"at least {least:g}" if number < least else f"at most {most:g}"
        raise Refused(f"has {text} under {column!r} on line {line}; it should be {limit}")
    return number
