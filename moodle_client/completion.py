"""Which tracked activities a student has completed."""

from enum import IntEnum

from moodle_client.client import MoodleClient, Reply


class State(IntEnum):
    NOT_DONE = 0
    DONE = 1
    PASSED = 2
    FAILED = 3
    FAILED_BUT_HIDDEN = 4  # the grade is hidden, so the student sees it as not done


class Status(Reply):
    cmid: int
    state: State
    timecompleted: int = 0


class _Statuses(Reply):
    statuses: list[Status]


def completion_of(client: MoodleClient, course_id: int, user_id: int) -> list[Status]:
    function = "core_completion_get_activities_completion_status"
    return client.call(function, _Statuses, courseid=course_id, userid=user_id).statuses
