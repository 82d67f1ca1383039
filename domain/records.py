"""What Moodle knows about one student, as plain facts. Names and feedback are plain text."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


class Part(StrEnum):
    """The parts of a student's records that can be read on their own."""

    COURSES = "courses"
    ACTIVITIES = "activities"
    DEADLINES = "deadlines"
    EVENTS = "events"
    GRADES = "grades"
    COMPLETION = "completion"


@dataclass(frozen=True)
class Link:
    name: str
    url: str


@dataclass(frozen=True)
class Dates:
    opens: datetime | None = None
    due: datetime | None = None
    cutoff: datetime | None = None  # late work is taken until then


@dataclass(frozen=True)
class Activity(Link):
    module: int  # Moodle's course-module id
    kind: str  # Moodle's name for it, such as `assign`
    instance: int = 0  # its id among its kind
    usual: Dates = Dates()  # for those who have no override


@dataclass(frozen=True)
class Event(Link):
    """A date that a teacher put in the calendar for the whole course, such as a class or an exam in a room."""

    at: datetime


class Occasion(StrEnum):
    DUE = "due"
    EXTENDED = "extended"
    CLOSES = "closes"
    OPENS = "opens"
    EXPECTED = "expected"  # the teacher's suggestion, which nobody is late for


@dataclass(frozen=True)
class Deadline:
    """The student's own date for something that they have yet to do."""

    activity: Activity
    at: datetime
    occasion: Occasion
    open: bool = True
    may_be_extended: bool = False  # the calendar could not have said so

    def is_overdue(self, now: datetime) -> bool:
        return self.at < now and self.occasion not in (Occasion.OPENS, Occasion.EXPECTED)


class WorkState(StrEnum):
    NOT_SUBMITTED = "not_submitted"
    DRAFT = "draft"
    SUBMITTED = "submitted"
    OFFLINE = "offline"  # nothing is handed in through Moodle
    NOT_ATTEMPTED = "not_attempted"
    IN_PROGRESS = "in_progress"
    FINISHED = "finished"


@dataclass(frozen=True)
class Work:
    state: WorkState
    at: datetime | None = None  # when it was handed in
    extension: datetime | None = None


@dataclass(frozen=True)
class Grade(Link):
    module: int | None = None
    kind: str = ""  # `course` for the course total
    mark: float | str | None = None  # text for a letter, a scale or a percentage
    out_of: float | None = None
    feedback: str = ""


@dataclass(frozen=True)
class Gradebook:
    open: bool
    grades: list[Grade] = field(default_factory=list)


class Completion(StrEnum):
    TO_DO = "to_do"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class Records:
    """Only what this student may see. A part that is None was not asked for, or could not be read."""

    course: Link
    declined: bool = False  # there is no consent, so nothing was read
    kept_since: datetime | None = None  # Moodle did not answer, so facts as old as this stand in
    courses: list[Link] | None = None
    activities: list[Activity] | None = None
    deadlines: list[Deadline] | None = None  # soonest first
    events: list[Event] | None = None
    gradebook: Gradebook | None = None
    completion: dict[int, Completion] | None = None  # by module, as are the next two
    work: dict[int, Work] = field(default_factory=dict)
    own_dates: dict[int, Dates] = field(default_factory=dict)
