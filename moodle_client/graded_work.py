"""What assignments and quizzes ask, and when. Times of 0 mean none."""

from moodle_client.client import MoodleClient, Reply
from moodle_client.errors import NoPermission

PLUGIN_FUNCTION = "local_elatutor_get_graded_work"


class Stem(Reply):
    id: int  # of its entry in the question bank, so it outlives an edit
    html: str


class ExportedWork(Reply):
    id: int
    modname: str
    name: str  # raw
    restricted: bool
    opens: int
    closes: int
    texts: list[str]
    questions: list[Stem] = []
    truncated: bool = False


class Assignment(Reply):
    id: int
    cmid: int
    name: str
    intro: str = ""
    activity: str | None = None  # the instructions on its submission page
    allowsubmissionsfromdate: int
    cutoffdate: int
    duedate: int = 0
    nosubmissions: bool = False  # it is handed in outside Moodle


class _Works(Reply):
    works: list[ExportedWork]


class _Course(Reply):
    id: int
    assignments: list[Assignment]


class _Courses(Reply):
    courses: list[_Course]


def exported_work(client: MoodleClient, course_id: int) -> list[ExportedWork]:
    return client.call(PLUGIN_FUNCTION, _Works, courseid=course_id).works


def assignments_of(client: MoodleClient, course_id: int) -> list[Assignment]:
    reply = client.call("mod_assign_get_assignments", _Courses, courseids=[course_id], includenotenrolledcourses=True)
    for course in reply.courses:
        if course.id == course_id:
            return course.assignments
    raise NoPermission("Moodle does not give the course's assignments.")
