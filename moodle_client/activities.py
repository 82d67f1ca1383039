"""A course's activities by name and date, as the token's owner sees them, without their contents."""

from moodle_client.client import MoodleClient, Reply
from moodle_client.contents import Module


class ActivityDate(Reply):
    dataid: str = ""  # such as `duedate` or `timeclose`
    timestamp: int


class ListedActivity(Module):
    dates: list[ActivityDate] = []


class _Section(Reply):
    modules: list[ListedActivity]


def activities_in(client: MoodleClient, course_id: int) -> list[ListedActivity]:
    sections = client.call(
        "core_course_get_contents",
        list[_Section],
        courseid=course_id,
        options=[{"name": "excludecontents", "value": True}],
        moodlewssettingraw=True,
    )
    return [activity for section in sections for activity in section.modules]
