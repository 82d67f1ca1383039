"""The academic record, from what Moodle last said. Moodle itself is not asked."""

from typing import Any

from pydantic import TypeAdapter

from courses.access import clearance_of, may_use_records
from courses.models import Enrolment
from domain.records import Activity, Completion, Deadline, Gradebook, Link, Part, Records
from learners.records.keeping import kept_parts
from learners.records.reader import only_visible

_SHAPES = {
    Part.COURSES: list[Link],
    Part.ACTIVITIES: list[Activity],
    Part.DEADLINES: list[Deadline],
    Part.GRADES: Gradebook,
    Part.COMPLETION: dict[int, Completion],
}


def kept_record(enrolment: Enrolment) -> Records | None:
    kept = kept_parts(enrolment, _SHAPES) if may_use_records(enrolment) else {}
    if not kept:
        return None
    facts: dict[str, Any] = {
        part: TypeAdapter(_SHAPES[Part(part)]).validate_python(row.facts) for part, row in kept.items()
    }
    records = Records(
        Link(enrolment.course.title, ""),
        kept_since=min(row.read_at for row in kept.values()),
        courses=facts.get(Part.COURSES),
        activities=facts.get(Part.ACTIVITIES),
        deadlines=facts.get(Part.DEADLINES),
        gradebook=facts.get(Part.GRADES),
        completion=facts.get(Part.COMPLETION),
    )
    return only_visible(records, clearance_of(enrolment).modules)
