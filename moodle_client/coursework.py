"""Students' assignments, quizzes, completion and outcome. Times of 0 mean none."""

from collections.abc import Sequence
from typing import Literal

from moodle_client.client import MoodleClient, Reply

PLUGIN_FUNCTION = "local_elatutor_get_coursework"
MAX_USERS = 50


class Work(Reply):
    id: int  # of its module
    modname: Literal["assign", "quiz"]
    name: str  # raw
    due: int
    weight: float | None = None


class Standing(Reply):
    module: int
    due: int
    submitted: int
    score: float | None = None
    graded: int = 0


class Completed(Reply):
    module: int
    time: int


class StudentWork(Reply):
    user: int
    enrolled: bool = True  # Moodle drops the grades of someone who is unenrolled
    submissions: list[Standing]
    completed: list[Completed]
    outcome: Literal["", "passed", "failed", "left"] = ""
    left: int = 0


class Coursework(Reply):
    assessments: list[Work]
    students: list[StudentWork]


def exported_coursework(client: MoodleClient, course_id: int, user_ids: Sequence[int]) -> Coursework:
    return client.call(PLUGIN_FUNCTION, Coursework, courseid=course_id, userids=list(user_ids))
