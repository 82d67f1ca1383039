"""Finding courses. Names and summaries are raw, with their multilang spans."""

from collections.abc import Sequence

from moodle_client.client import MoodleClient, Reply
from moodle_client.errors import NoPermission


class _Contact(Reply):
    id: int


class CourseInfo(Reply):
    id: int
    shortname: str
    fullname: str
    summary: str = ""
    contacts: list[_Contact] = []  # its teachers
    startdate: int = 0
    enddate: int = 0
    lang: str = ""  # empty unless the course forces one
    groupmode: int | None = None  # 0: none, 1: separate, 2: visible
    visible: bool | None = None  # absent for a token that may not enter the course

    @property
    def has_separate_groups(self) -> bool:
        """Also when Moodle does not say."""
        return self.groupmode not in (0, 2)


class _Courses(Reply):
    courses: list[CourseInfo]


def courses_with_ids(client: MoodleClient, ids: Sequence[int]) -> list[CourseInfo]:
    found = _courses(client, field="ids", value=",".join(map(str, ids))) if ids else []
    return [course for course in found if course.id in ids]


def course_with_id(client: MoodleClient, course_id: int) -> CourseInfo | None:
    """None if it is hidden or deleted. Raises `NoPermission` if it is there and the token may not enter."""
    course = next(iter(courses_with_ids(client, [course_id])), None)
    if course and course.visible is None:
        raise NoPermission("The token may not enter the course. Its role needs moodle/course:view.")
    return course


def course_called(client: MoodleClient, short_name: str) -> CourseInfo | None:
    """Moodle may match letter case exactly, so the whole catalogue is read if the name as typed finds nothing."""
    for search in ({"field": "shortname", "value": short_name}, {}):
        for course in _courses(client, **search):
            if course.shortname.casefold() == short_name.casefold():
                return course
    return None


def _courses(client: MoodleClient, **search: object) -> list[CourseInfo]:
    return client.call("core_course_get_courses_by_field", _Courses, **search, moodlewssettingraw=True).courses
